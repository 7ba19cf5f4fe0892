package deliberate.internal.agent.launch;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads the engine and its libraries from the jar, where they are stored under names that no other
 * loader finds. It sees the JDK and nothing of the host's.
 */
public final class IsolatedLoader extends ClassLoader {
  private static @Nullable IsolatedLoader instance;

  static {
    registerAsParallelCapable();
  }

  private final File file;
  private final ZipFile jar;
  private final ProtectionDomain domain = IsolatedLoader.class.getProtectionDomain();

  private IsolatedLoader(File file) throws IOException {
    super("deliberate", getPlatformClassLoader());
    this.file = file;
    this.jar = new ZipFile(file);
  }

  static synchronized IsolatedLoader get() throws IOException, URISyntaxException {
    if (instance == null) {
      URL location = IsolatedLoader.class.getProtectionDomain().getCodeSource().getLocation();
      instance = new IsolatedLoader(new File(location.toURI()));
    }
    return instance;
  }

  /** Where the jar keeps a class file or resource. */
  public static String entryName(String resource) {
    return "isolated/" + resource + (resource.endsWith(".class") ? "data" : "");
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    // Asking the JDK first would cost an exception for each of our classes.
    ZipEntry entry =
        name.startsWith("java.") || name.startsWith("deliberate.internal.agent.bridge.")
            ? null
            : jar.getEntry(entryName(name.replace('.', '/') + ".class"));
    if (entry == null) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      try (InputStream in = jar.getInputStream(entry)) {
        byte[] bytes = in.readNBytes((int) entry.getSize());
        return defineClass(name, bytes, 0, bytes.length, domain);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    ZipEntry entry = jar.getEntry(entryName(name));
    try {
      return entry == null ? super.getResourceAsStream(name) : jar.getInputStream(entry);
    } catch (IOException e) {
      return null;
    }
  }

  @Override
  protected @Nullable URL findResource(String name) {
    if (jar.getEntry(entryName(name)) == null) {
      return null;
    }
    try {
      String path = new URI(null, null, "/" + entryName(name), null).getRawPath();
      return URI.create("jar:" + file.toURI() + "!" + path).toURL();
    } catch (IOException | URISyntaxException e) {
      return null;
    }
  }

  @Override
  protected Enumeration<URL> findResources(String name) {
    URL url = findResource(name);
    return Collections.enumeration(url == null ? List.of() : List.of(url));
  }
}
