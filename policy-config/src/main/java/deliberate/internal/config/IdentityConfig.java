package deliberate.internal.config;

import deliberate.internal.yaml.YamlNode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where the principal is read from when neither the API nor a framework gives one. */
public record IdentityConfig(@Nullable Source id, @Nullable Source tenant) {
  /** The kinds of place that hold a value. */
  public enum Place {
    MDC,
    HEADER
  }

  /** {@code mdc.userId} or {@code header.X-User}. */
  public record Source(Place place, String name) {}

  static IdentityConfig read(YamlNode section) {
    YamlNode identity = section.withKeys("id", "tenant");
    return new IdentityConfig(source(identity.get("id")), source(identity.get("tenant")));
  }

  private static @Nullable Source source(YamlNode node) {
    String text = node.matching("(?i)(mdc|header)\\.\\S+", "mdc.KEY or header.NAME");
    if (text == null) {
      return null;
    }
    int dot = text.indexOf('.');
    return new Source(
        Place.valueOf(text.substring(0, dot).toUpperCase(Locale.ROOT)), text.substring(dot + 1));
  }
}
