package deliberate.internal.agent.method;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.ClassFiles;
import deliberate.internal.agent.weave.ClassFiles.Hierarchy;
import deliberate.internal.agent.weave.ClassOutline;
import deliberate.internal.agent.weave.ClassOutline.Member;
import deliberate.internal.agent.weave.LambdaType;
import deliberate.internal.agent.weave.WeavingPlan;
import deliberate.internal.agent.weave.WeavingPlanner;
import deliberate.internal.config.MethodEntry;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Finds the methods to guard as classes load, and reports entries that find none. */
public final class MethodGuards implements WeavingPlanner {
  private final AdapterServices services;
  private final List<MethodPattern> patterns = new ArrayList<>();
  private final ClassFiles files = new ClassFiles();

  /** Each entry's method name as it stands in a constant pool; null if one entry names none. */
  private final @Nullable List<String> constants;

  public MethodGuards(List<MethodEntry> entries, AdapterServices services) {
    this.services = services;
    List<String> names = new ArrayList<>();
    for (MethodEntry entry : entries) {
      patterns.add(new MethodPattern(entry));
      if (entry.method() != null) {
        byte[] name = entry.method().getBytes(UTF_8);
        names.add((char) (name.length & 0xFF) + new String(name, ISO_8859_1));
      }
    }
    constants = names.size() == patterns.size() ? names : null;
    for (MethodPattern pattern : patterns) {
      checkNow(pattern);
    }
  }

  @Override
  public boolean mayWant(String className) {
    return WeavingPlanner.mayHaveTools(className);
  }

  @Override
  public void plan(WeavingPlan plan, @Nullable ClassLoader loader) {
    if (!mentionsAMethod(plan.bytes())) {
      return;
    }
    ClassOutline type = plan.outline();
    Hierarchy hierarchy = null;
    for (Member method : type.methods()) {
      List<MethodPattern> fitting = new ArrayList<>(0);
      for (MethodPattern pattern : patterns) {
        if (method.hasOwnCode() && pattern.fitsName(method)) {
          if (!pattern.matched
              && pattern.justMisses(type.name())
              && named(pattern, loader) == null) {
            String meant = type.name().replace('/', '.');
            report(pattern, "there is no such class. Did you mean " + meant + "?");
          }
          hierarchy = hierarchy == null ? files.hierarchy(type, loader) : hierarchy;
          if (pattern.fitsAnnotation(method, hierarchy.classes())
              && mayBeCalledOn(pattern, method, hierarchy, loader)) {
            fitting.add(pattern);
          }
        }
      }
      if (hierarchy != null && !fitting.isEmpty()) {
        List<String> names = parameterNames(plan, method, hierarchy, loader);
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
    for (MethodPattern pattern : patterns) {
      boolean named =
          pattern.entry.method() == null || lambda.method().equals(pattern.entry.method());
      ClassOutline type =
          named && (!lambda.type().startsWith("java/") || pattern.isClass(lambda.type()))
              ? files.outline(lambda.type(), loader)
              : null;
      if (type != null) {
        Hierarchy hierarchy = files.hierarchy(type, loader);
        if ((pattern.className == null || pattern.isClassAmong(hierarchy.names()))
            && pattern.annotates(lambda.method(), hierarchy.classes())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Says which entries have guarded nothing. Until the end, a class may still be loaded. */
  public void reportUnmatched() {
    for (MethodPattern pattern : patterns) {
      if (!pattern.matched) {
        report(pattern, "no such method was loaded. Check its spelling and package");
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
      MethodPattern pattern, Member method, Hierarchy hierarchy, @Nullable ClassLoader loader) {
    if (pattern.className == null || pattern.isClassAmong(hierarchy.names())) {
      pattern.matched = true;
      return true;
    }
    ClassOutline own = hierarchy.classes().get(0);
    ClassOutline named = named(pattern, loader);
    if (method.is(Opcodes.ACC_PRIVATE)) {
      return false;
    }
    if (named != null && files.hierarchy(named, loader).names().contains(own.name())) {
      pattern.matched = true;
      return true;
    }
    if (method.is(Opcodes.ACC_STATIC)) {
      return false;
    }
    boolean extensible = (own.access() & Opcodes.ACC_FINAL) == 0;
    if (named == null) {
      // A loader below this one may hold the class.
      return extensible || !hierarchy.complete();
    }
    // A subclass may implement the interface with this very method.
    return !hierarchy.complete()
        || (extensible
            && (named.access() & Opcodes.ACC_INTERFACE) != 0
            && declares(files.hierarchy(named, loader), method));
  }

  private static boolean declares(Hierarchy hierarchy, Member method) {
    for (ClassOutline type : hierarchy.classes()) {
      for (Member declared : type.methods()) {
        if (declared.name().equals(method.name())
            && declared.parameterCount() == method.parameterCount()) {
          return true;
        }
      }
    }
    return false;
  }

  private @Nullable ClassOutline named(MethodPattern pattern, @Nullable ClassLoader loader) {
    String name = pattern.className;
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
      WeavingPlan plan, Member method, Hierarchy hierarchy, @Nullable ClassLoader loader) {
    List<String> names = ClassOutline.parameterNames(plan.bytes(), method);
    for (ClassOutline type : hierarchy.classes().subList(1, hierarchy.classes().size())) {
      byte[] bytes = names == null ? ClassFiles.bytes(type.name(), loader) : null;
      names = bytes == null ? names : ClassOutline.parameterNames(bytes, method);
    }
    return names == null ? List.of() : names;
  }

  /** A class on the class path can be checked before it is loaded. */
  private void checkNow(MethodPattern pattern) {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    ClassOutline named = pattern.entry.annotation() == null ? named(pattern, loader) : null;
    if (named == null) {
      return;
    }
    TreeSet<String> present = new TreeSet<>();
    Hierarchy hierarchy = files.hierarchy(named, loader);
    for (ClassOutline type : hierarchy.classes()) {
      for (Member method : type.methods()) {
        if (pattern.fitsName(method)) {
          return;
        }
        if (method.name().charAt(0) != '<' && !method.is(Opcodes.ACC_SYNTHETIC)) {
          present.add(method.name());
        }
      }
    }
    for (String inherited : jdkMethods(hierarchy)) {
      if (inherited.equals(pattern.entry.method()) || pattern.entry.method() == null) {
        return;
      }
      present.add(inherited);
    }
    if (hierarchy.complete()) {
      String others = present.isEmpty() ? "no methods" : String.join(", ", present);
      report(pattern, "the class has no such method. It has " + others);
    }
  }

  /** What is left for a class to implement of the JDK's types, which a hierarchy only names. */
  private static List<String> jdkMethods(Hierarchy hierarchy) {
    List<String> names = new ArrayList<>();
    for (String type : hierarchy.names()) {
      try {
        if (type.startsWith("java/")) {
          var jdk = ClassLoader.getPlatformClassLoader().loadClass(type.replace('/', '.'));
          for (Method method : jdk.getMethods()) {
            if (Modifier.isAbstract(method.getModifiers())) {
              names.add(method.getName());
            }
          }
        }
      } catch (ClassNotFoundException newerJdk) {
        // The class cannot be loaded either, so its entry is reported at the end.
      }
    }
    return names;
  }

  private void report(MethodPattern pattern, String cause) {
    String entry = pattern.entry.where() + ": methods entry " + pattern.describe().strip();
    services.notices().warnOnce(entry, entry + " matched nothing: " + cause);
  }
}
