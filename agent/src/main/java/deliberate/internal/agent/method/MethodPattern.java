package deliberate.internal.agent.method;

import deliberate.internal.agent.weave.ClassOutline;
import deliberate.internal.agent.weave.ClassOutline.Member;
import deliberate.internal.config.MethodEntry;
import deliberate.internal.yaml.KeySpelling;
import java.util.List;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** One entry of {@code methods:}, in the terms of class files. */
final class MethodPattern {
  final MethodEntry entry;
  final @Nullable String className;
  private final @Nullable String annotation;
  volatile boolean matched;

  MethodPattern(MethodEntry entry) {
    this.entry = entry;
    className = entry.className() == null ? null : entry.className().replace('.', '/');
    annotation =
        entry.annotation() == null ? null : "L" + entry.annotation().replace('.', '/') + ";";
  }

  /** Whether a class's name is the entry's. People write a nested class with a dot. */
  boolean isClass(String name) {
    return className != null && sameName(className, name);
  }

  /** Whether the entry has this class's name with a typo, or without its package. */
  boolean justMisses(String name) {
    if (className == null || isClass(name)) {
      return false;
    }
    String written = className.replace('$', '/');
    String actual = name.replace('$', '/');
    return actual.endsWith("/" + written)
        || KeySpelling.nearest(written, List.of(actual), 2) != null;
  }

  boolean isClassAmong(Iterable<String> names) {
    for (String name : names) {
      if (isClass(name)) {
        return true;
      }
    }
    return false;
  }

  boolean fitsName(Member method) {
    return !method.is(Opcodes.ACC_SYNTHETIC)
        && (entry.method() == null || entry.method().equals(method.name()));
  }

  /** Whether the method, one that it overrides, or the class of either has the annotation. */
  boolean fitsAnnotation(Member method, List<ClassOutline> hierarchy) {
    if (annotation == null) {
      return true;
    }
    ClassOutline own = hierarchy.get(0);
    for (ClassOutline type : hierarchy) {
      for (Member declared : type.methods()) {
        if (declared.name().equals(method.name())
            && (type.name().equals(own.name())
                ? declared.descriptor().equals(method.descriptor())
                : overrides(own, method, declared))
            && (isAnnotated(declared.annotations())
                || (isAnnotated(type.annotations()) && isPartOfSurface(declared)))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether one of these interfaces, or its method of this name, has the annotation. */
  boolean annotates(String method, List<ClassOutline> interfaces) {
    for (ClassOutline type : interfaces) {
      for (Member declared : type.methods()) {
        if (declared.name().equals(method)
            && (isAnnotated(declared.annotations()) || isAnnotated(type.annotations()))) {
          return true;
        }
      }
    }
    return annotation == null;
  }

  /** With generics the descriptors differ, and the compiler adds a bridge that has the old one. */
  private static boolean overrides(ClassOutline own, Member method, Member inherited) {
    if (inherited.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)
        || inherited.parameterCount() != method.parameterCount()) {
      return false;
    }
    for (Member declared : own.methods()) {
      if (declared.name().equals(method.name())
          && declared.descriptor().equals(inherited.descriptor())
          && (declared.descriptor().equals(method.descriptor())
              || declared.is(Opcodes.ACC_BRIDGE))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isPartOfSurface(Member method) {
    return method.is(Opcodes.ACC_PUBLIC)
        && !List.of("toString", "hashCode", "equals").contains(method.name());
  }

  private boolean isAnnotated(List<String> annotations) {
    for (String present : annotations) {
      if (annotation != null && sameName(annotation, present)) {
        return true;
      }
    }
    return false;
  }

  private static boolean sameName(String written, String actual) {
    return written.length() == actual.length()
        && written.replace('$', '/').equals(actual.replace('$', '/'));
  }

  String describe() {
    return (entry.className() == null ? "" : entry.className())
        + (entry.method() == null ? "" : "#" + entry.method())
        + (entry.annotation() == null ? "" : " @" + entry.annotation());
  }
}
