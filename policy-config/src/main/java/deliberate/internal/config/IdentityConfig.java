package deliberate.internal.config;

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
}
