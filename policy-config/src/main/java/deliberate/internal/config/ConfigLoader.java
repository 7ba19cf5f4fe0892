package deliberate.internal.config;

import deliberate.internal.yaml.ConfigException;
import deliberate.internal.yaml.YamlNode;
import deliberate.internal.yaml.YamlReader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds and checks {@code deliberate.yaml}. Every method throws {@link ConfigException}. */
public final class ConfigLoader {
  private static final String FILE = "deliberate.yaml";

  private static final String SHORT_FILE = "deliberate.yml";

  private ConfigLoader() {}

  /**
   * Loads the first of: the given file, {@code -Ddeliberate.config}, {@code DELIBERATE_CONFIG} and
   * {@code ./deliberate.yaml} or {@code .yml}. With none of them, gives the defaults.
   */
  public static Config find(@Nullable String explicitFile) {
    @Nullable String[] names = {
      explicitFile, System.getProperty("deliberate.config"), System.getenv("DELIBERATE_CONFIG")
    };
    for (String name : names) {
      if (name != null && !name.isBlank()) {
        try {
          return load(Path.of(name));
        } catch (InvalidPathException e) {
          throw new ConfigException(name + ": this is not a path: " + e.getReason());
        }
      }
    }
    for (Path file : List.of(Path.of(FILE), Path.of(SHORT_FILE))) {
      // A dangling link is an error, not a reason to run with no policy.
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        return load(file);
      }
      // Unlike Files, this does not go by the working folder's name as the locale decoded it.
      if (System.getProperty("user.dir").indexOf('\uFFFD') >= 0 && file.toFile().exists()) {
        throw new ConfigException(
            file
                + ": the working folder's name has characters that this locale cannot pass on;"
                + " set LC_ALL=C.UTF-8");
      }
    }
    return Config.read(
        YamlNode.none(), null, Path.of("").toAbsolutePath(), Map.of(), new ConfigFiles());
  }

  /** A warning if a {@code deliberate.yml} lies unread beside the file in use; else null. */
  public static @Nullable String unreadTwin(Config config) {
    Path file = config.file();
    if (file == null || !file.endsWith(FILE) || !Files.exists(file.resolveSibling(SHORT_FILE))) {
      return null;
    }
    return "%s is in use, and the %s beside it is ignored unless it is included; keep one of the two"
        .formatted(file, SHORT_FILE);
  }

  /** Relative paths in the file start at its folder. */
  public static Config load(Path file) {
    return load(file, System.getenv());
  }

  public static Config load(Path file, Map<String, String> environment) {
    return load(file, environment, new ConfigFiles());
  }

  /** Reads a config's file again. Even if that fails, {@code files} learns which were tried. */
  public static Config again(Config earlier, ConfigFiles files) {
    // Under the name that it had, by which its parts are compared.
    return load(Path.of(earlier.source().root().file()), earlier.source().environment(), files);
  }

  private static Config load(Path file, Map<String, String> environment, ConfigFiles files) {
    Path absolute = file.toAbsolutePath().normalize();
    files.note(absolute);
    YamlNode root = YamlReader.read(file, environment);
    return Config.read(
        root, absolute, Objects.requireNonNull(absolute.getParent()), environment, files);
  }

  /** Reads text as if it were a config file in {@code baseDir}. */
  public static Config parse(String yaml, Path baseDir) {
    return parse(yaml, baseDir, System.getenv());
  }

  public static Config parse(String yaml, Path baseDir, Map<String, String> environment) {
    return Config.read(
        YamlReader.parse(FILE, yaml, environment),
        null,
        baseDir.toAbsolutePath().normalize(),
        environment,
        new ConfigFiles());
  }
}
