package deliberate.internal.agent.weave;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The classes that the {@link Weaver} has dealt with. A loader's names go with the loader. */
final class SeenClasses {
  private final WeakIdentityMap<ClassLoader, Map<String, Boolean>> woven = new WeakIdentityMap<>();

  /** The name has slashes. */
  synchronized void add(ClassLoader loader, String name, boolean isWoven) {
    Map<String, Boolean> names = woven.get(loader);
    if (names == null) {
      names = new ConcurrentHashMap<>();
      woven.put(loader, names);
    }
    names.put(name, isWoven);
  }

  /** For a class that is left as it is. */
  void add(Class<?> loaded) {
    add(loaded.getClassLoader(), nameOf(loaded), false);
  }

  boolean contains(Class<?> loaded) {
    return find(loaded) != null;
  }

  boolean isWoven(Class<?> loaded) {
    return Boolean.TRUE.equals(find(loaded));
  }

  private @Nullable Boolean find(Class<?> loaded) {
    Map<String, Boolean> names = woven.get(loaded.getClassLoader());
    return names == null ? null : names.get(nameOf(loaded));
  }

  static String nameOf(Class<?> loaded) {
    return loaded.getName().replace('.', '/');
  }
}
