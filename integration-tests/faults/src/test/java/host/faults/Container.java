package host.faults;

import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** Deploys an application three times, each in its own loader, and counts the loaders left. */
public final class Container {
  private Container() {}

  public static void main(String[] args) throws Exception {
    List<WeakReference<ClassLoader>> undeployed = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      undeployed.add(deploy(args[0], args[1], "deployment " + i));
    }
    for (int tries = 0; tries < 50; tries++) {
      System.gc();
      if (undeployed.stream().allMatch(loader -> loader.refersTo(null))) {
        break;
      }
      Thread.sleep(100);
    }
    System.out.println(
        "collected " + undeployed.stream().map(loader -> loader.refersTo(null)).toList());
    // Stays up, so that a heap dump can be taken.
    System.in.transferTo(System.out);
  }

  /** The application runs on this thread, which outlives it, as a container's pool does. */
  private static WeakReference<ClassLoader> deploy(String classPath, String modelUrl, String name)
      throws Exception {
    List<URL> urls = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      urls.add(new File(entry).toURI().toURL());
    }
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    try (var loader =
        new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader())) {
      Thread.currentThread().setContextClassLoader(loader);
      loader
          .loadClass("host.faults.Application")
          .getMethod("serve", String.class, String.class)
          .invoke(null, modelUrl, name);
      return new WeakReference<>(loader);
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }
}
