package deliberate.internal.harness;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A JDK that hosts are forked on. */
public record Jdk(int version, Path home) {
  public static Jdk current() {
    return new Jdk(Runtime.version().feature(), Path.of(System.getProperty("java.home")));
  }

  /** The build's own, and Java 25 from {@code JAVA25_HOME} or the usual folder if there is one. */
  public static List<Jdk> all() {
    List<Path> candidates = new ArrayList<>();
    if (System.getenv("JAVA25_HOME") != null) {
      candidates.add(Path.of(System.getenv("JAVA25_HOME")));
    }
    File[] installed = new File("/usr/lib/jvm").listFiles((folder, name) -> name.contains("-25"));
    for (File home : installed == null ? new File[0] : installed) {
      candidates.add(home.toPath());
    }
    for (Path home : candidates) {
      if (current().version() != 25 && Files.isExecutable(home.resolve("bin/java"))) {
        return List.of(current(), new Jdk(25, home));
      }
    }
    return List.of(current());
  }

  /** The last of {@link #all}. */
  public static Jdk newest() {
    List<Jdk> all = all();
    return all.get(all.size() - 1);
  }

  @Override
  public String toString() {
    return "Java " + version;
  }
}
