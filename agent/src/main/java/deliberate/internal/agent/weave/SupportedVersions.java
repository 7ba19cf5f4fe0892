package deliberate.internal.agent.weave;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The releases of a framework that its hooks fit: from the oldest, up to the next major release
 * after the newest that was tested.
 *
 * @param artifact the Maven {@code group:artifact} whose version counts
 * @param oldest the first release that is supported, such as {@code 1.11.0}
 * @param newestTested the last release that the contract test has passed on
 */
public record SupportedVersions(String artifact, String oldest, String newestTested) {
  static final String UNKNOWN = "unknown";

  /** A version that cannot be read counts as supported: each hook point is still checked. */
  boolean supports(String version) {
    int[] found = numbers(version);
    return found[0] < 0
        || (Arrays.compare(found, numbers(oldest)) >= 0 && found[0] <= numbers(newestTested)[0]);
  }

  /** Whether it is a later minor release than any that was tested. */
  boolean isUntested(String version) {
    return Arrays.compare(numbers(version), 0, 2, numbers(newestTested), 0, 2) > 0;
  }

  /** The range in words, such as {@code 1.11.0 to 1.x}. */
  public String range() {
    return oldest + " to " + numbers(newestTested)[0] + ".x";
  }

  /** From Maven's properties or, since Gradle writes none, the name of a hook point's jar. */
  String foundBy(ClassLoader loader, List<HookPoint> points) {
    Properties properties = new Properties();
    String pom = "META-INF/maven/" + artifact.replace(':', '/') + "/pom.properties";
    try (InputStream in = loader.getResourceAsStream(pom)) {
      if (in != null) {
        properties.load(in);
        return properties.getProperty("version", UNKNOWN);
      }
    } catch (IOException unreadable) {
      return UNKNOWN;
    }
    for (HookPoint point : points) {
      String version =
          inJarName(loader.getResource(point.className().replace('.', '/') + ".class"));
      if (version != null) {
        return version;
      }
    }
    return UNKNOWN;
  }

  private @Nullable String inJarName(@Nullable URL classFile) {
    String path = String.valueOf(classFile);
    String prefix = "/" + artifact.substring(artifact.indexOf(':') + 1) + "-";
    int end = path.lastIndexOf(".jar!");
    int start = path.lastIndexOf('/', end);
    return start >= 0 && path.startsWith(prefix, start)
        ? path.substring(start + prefix.length(), end)
        : null;
  }

  /** Major, minor and patch, without any qualifier such as {@code -beta19}. -1 if it has none. */
  private static int[] numbers(String version) {
    int[] numbers = {-1, 0, 0};
    int part = 0;
    for (int i = 0; i < version.length(); i++) {
      char c = version.charAt(i);
      if (c >= '0' && c <= '9') {
        numbers[part] = Math.max(numbers[part], 0) * 10 + (c - '0');
      } else if (c != '.' || ++part == numbers.length) {
        break;
      }
    }
    return numbers;
  }
}
