package host.api;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** Runs {@link ApiHost} as a container would: with a copy of the API that is all its own. */
public final class ChildFirstHost {
  private ChildFirstHost() {}

  public static void main(String[] paths) throws Exception {
    URL[] urls = new URL[paths.length];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = Path.of(paths[i]).toUri().toURL();
    }
    try (URLClassLoader loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader())) {
      loader
          .loadClass("host.api.ApiHost")
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[0]);
    }
  }
}
