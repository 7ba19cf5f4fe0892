package deliberate.internal.agent.method;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.method.ClassFiles.Lineage;
import deliberate.internal.agent.weave.ClassOutline;
import deliberate.internal.agent.weave.ClassOutline.Member;
import deliberate.internal.agent.weave.LambdaType;
import deliberate.internal.agent.weave.WeavingPlan;
import deliberate.internal.agent.weave.WeavingPlanner;
import deliberate.internal.config.MethodEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Finds the methods to guard as classes load, and reports entries that find none. */
public final class MethodGuards implements WeavingPlanner {
  private final AdapterServices services;
  private final List<MethodPattern> guards = new ArrayList<>();
  private final ClassFiles files = new ClassFiles();

  /** Each entry's method name as it stands in a constant pool; null if one entry names none. */
  private final @Nullable List<String> constants;

  public MethodGuards(List<MethodEntry> entries, AdapterServices services) {
    this.services = services;
    List<String> names = new ArrayList<>();
    for (MethodEntry entry : entries) {
      guards.add(new MethodPattern(entry));
      if (entry.method() != null) {
        byte[] name = entry.method().getBytes(UTF_8);
        names.add((char) (name.length & 0xFF) + new String(name, ISO_8859_1));
      }
    }
    constants = names.size() == guards.size() ? names : null;
    for (MethodPattern guard : guards) {
      checkNow(guard);
    }
  }

  @Override
  public boolean mayWant(String className) {
    return !className.startsWith("deliberate/internal/")
        && !className.startsWith("deliberate/api/")
        && !className.startsWith("jdk/internal/");
  }

  @Override
  public void plan(WeavingPlan plan, @Nullable ClassLoader loader) {
    if (!mentionsAMethod(plan.bytes())) {
      return;
    }
    ClassOutline type = plan.outline();
    Lineage lineage = null;
    for (Member method : type.methods()) {
      List<MethodPattern> fitting = new ArrayList<>(0);
      for (MethodPattern guard : guards) {
        if (method.hasOwnCode() && guard.fitsName(method)) {
          if (!guard.matched && guard.justMisses(type.name()) && named(guard, loader) == null) {
            report(
                guard,
                "there is no such class. Did you mean " + type.name().replace('/', '.') + "?");
          }
          lineage = lineage == null ? files.lineage(type, loader) : lineage;
          if (guard.fitsAnnotation(method, lineage.classes())
              && mayBeCalledOn(guard, method, lineage, loader)) {
            fitting.add(guard);
          }
        }
      }
      if (lineage != null && !fitting.isEmpty()) {
        List<String> names = parameterNames(plan, method, lineage, loader);
        plan.weave(method, new GuardedMethod(services, type.name(), method, names, fitting));
      }
    }
    for (LambdaType lambda : LambdaType.madeBy(plan.bytes())) {
      if (isGuarded(lambda, loader)) {
        plan.standInFor(lambda);
      }
    }
  }

  private boolean isGuarded(LambdaType lambda, @Nullable ClassLoader loader) {
    for (MethodPattern guard : guards) {
      boolean named = guard.entry.method() == null || lambda.method().equals(guard.entry.method());
      ClassOutline type =
          named && (!lambda.type().startsWith("java/") || guard.isClass(lambda.type()))
              ? files.outline(lambda.type(), loader)
              : null;
      if (type != null) {
        Lineage lineage = files.lineage(type, loader);
        if ((guard.className == null || guard.isClassAmong(lineage.names()))
            && guard.annotates(lambda.method(), lineage.classes())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Says which entries have guarded nothing. Until the end, a class may still be loaded. */
  public void reportUnmatched() {
    for (MethodPattern guard : guards) {
      if (!guard.matched) {
        report(guard, "no such method was loaded. Check its spelling and package");
      }
    }
  }

  private boolean mentionsAMethod(byte[] bytes) {
    if (constants == null) {
      return true;
    }
    String text = new String(bytes, ISO_8859_1);
    for (String constant : constants) {
      if (text.contains(constant)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the entry's class may have or inherit this method. Each call checks its receiver. */
  private boolean mayBeCalledOn(
      MethodPattern guard, Member method, Lineage lineage, @Nullable ClassLoader loader) {
    if (guard.className == null || guard.isClassAmong(lineage.names())) {
      guard.matched = true;
      return true;
    }
    ClassOutline own = lineage.classes().get(0);
    ClassOutline named = named(guard, loader);
    if (method.is(Opcodes.ACC_PRIVATE)) {
      return false;
    }
    if (named != null && files.lineage(named, loader).names().contains(own.name())) {
      guard.matched = true;
      return true;
    }
    if (method.is(Opcodes.ACC_STATIC)) {
      return false;
    }
    boolean extensible = (own.access() & Opcodes.ACC_FINAL) == 0;
    if (named == null) {
      // A loader below this one may hold the class.
      return extensible || !lineage.complete();
    }
    // A subclass may implement the interface with this very method.
    return !lineage.complete()
        || (extensible
            && (named.access() & Opcodes.ACC_INTERFACE) != 0
            && declares(files.lineage(named, loader), method));
  }

  private static boolean declares(Lineage lineage, Member method) {
    for (ClassOutline type : lineage.classes()) {
      for (Member declared : type.methods()) {
        if (declared.name().equals(method.name())
            && declared.parameterCount() == method.parameterCount()) {
          return true;
        }
      }
    }
    return false;
  }

  private @Nullable ClassOutline named(MethodPattern guard, @Nullable ClassLoader loader) {
    String name = guard.className;
    while (name != null) {
      ClassOutline outline = files.outline(name, loader);
      if (outline != null) {
        return outline;
      }
      int last = name.lastIndexOf('/');
      name = last < 0 ? null : name.substring(0, last) + '$' + name.substring(last + 1);
    }
    return null;
  }

  /** A generated proxy has no names of its own, so those of what it overrides are tried too. */
  private static List<String> parameterNames(
      WeavingPlan plan, Member method, Lineage lineage, @Nullable ClassLoader loader) {
    List<String> names = ClassOutline.parameterNames(plan.bytes(), method);
    for (ClassOutline type : lineage.classes().subList(1, lineage.classes().size())) {
      byte[] bytes = names == null ? ClassFiles.bytes(type.name(), loader) : null;
      names = bytes == null ? names : ClassOutline.parameterNames(bytes, method);
    }
    return names == null ? List.of() : names;
  }

  /** A class on the class path can be checked before it is loaded. */
  private void checkNow(MethodPattern guard) {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    ClassOutline named = guard.isByAnnotation() ? null : named(guard, loader);
    if (named == null) {
      return;
    }
    TreeSet<String> present = new TreeSet<>();
    for (ClassOutline type : files.lineage(named, loader).classes()) {
      for (Member method : type.methods()) {
        if (guard.fitsName(method)) {
          return;
        }
        if (method.name().charAt(0) != '<' && !method.is(Opcodes.ACC_SYNTHETIC)) {
          present.add(method.name());
        }
      }
    }
    report(guard, "the class has no such method. It has " + String.join(", ", present));
  }

  private void report(MethodPattern guard, String cause) {
    String entry = guard.entry.where() + ": methods entry " + guard.describe().strip();
    services.notices().warnOnce(entry, entry + " matched nothing: " + cause);
  }
}
