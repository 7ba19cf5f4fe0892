package deliberate.internal.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** A framework's class as a later version might have it: working, but with a method renamed. */
public final class ChangedClass {
  private ChangedClass() {}

  /** Writes the class into a folder, and returns the test's class path with that folder first. */
  public static String classPath(Path folder, String className, String method) throws IOException {
    String resource = className.replace('.', '/') + ".class";
    Path file = folder.resolve(resource);
    Files.createDirectories(file.getParent());
    try (InputStream in = ClassLoader.getSystemResourceAsStream(resource)) {
      Files.write(file, renamed(Objects.requireNonNull(in, resource).readAllBytes(), method));
    }
    return folder + File.pathSeparator + System.getProperty("java.class.path");
  }

  /** The name is one constant, with its length before it, so the class's own calls follow it. */
  public static byte[] renamed(byte[] classFile, String method) {
    String bytes = new String(classFile, ISO_8859_1);
    String length = "\1\0" + (char) method.length();
    if (!bytes.contains(length + method)) {
      throw new IllegalArgumentException("the class does not name " + method);
    }
    return bytes.replace(length + method, length + "X" + method.substring(1)).getBytes(ISO_8859_1);
  }
}
