package deliberate.internal.agent.weave;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;

/** Defines hooks where they can see both one application's framework and our engine. */
final class HookLoader extends ClassLoader {
  private static final ClassLoader AGENT = HookLoader.class.getClassLoader();
  private static final Map<ClassLoader, WeakReference<HookLoader>> BY_HOST = new WeakHashMap<>();

  static {
    registerAsParallelCapable();
  }

  private HookLoader(ClassLoader host) {
    super("deliberate-hooks", host);
  }

  static synchronized HookLoader of(ClassLoader host) {
    WeakReference<HookLoader> known = BY_HOST.get(host);
    HookLoader loader = known == null ? null : known.get();
    if (loader == null) {
      loader = new HookLoader(host);
      BY_HOST.put(host, new WeakReference<>(loader));
    }
    return loader;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith("deliberate.")) {
      return getParent().loadClass(name);
    }
    if (!name.startsWith("deliberate.internal.agent.") || !name.contains(".hook.")) {
      return AGENT.loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    try (InputStream in = AGENT.getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
