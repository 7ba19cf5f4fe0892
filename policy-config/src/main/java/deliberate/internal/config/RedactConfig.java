package deliberate.internal.config;

import com.google.re2j.Pattern;
import java.util.List;

/** What is redacted beside the built-in keys and shapes. */
public record RedactConfig(List<String> keys, List<Pattern> patterns) {
  /** Leaves the patterns out: one may be the very secret to hide. */
  @Override
  public String toString() {
    return "RedactConfig[" + keys + ", " + patterns.size() + " patterns]";
  }
}
