package deliberate.internal.telemetry;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The host's telemetry, as it stood where some work began.
 *
 * @param firstTrace stands in on a thread that the host's trace has not followed the work to
 */
public record TelemetryContext(HostTelemetry host, @Nullable String firstTrace) {
  private static final ClassValue<Optional<HostTelemetry>> HOSTS =
      new ClassValue<>() {
        @Override
        protected Optional<HostTelemetry> computeValue(Class<?> near) {
          HostTelemetry host = HostTelemetry.of(near);
          return host.hasMetrics() || host.hasTraces() ? Optional.of(host) : Optional.empty();
        }
      };

  /** Null if this class of the host can see neither library. */
  public static @Nullable TelemetryContext here(Class<?> near) {
    HostTelemetry host = HOSTS.get(near).orElse(null);
    return host == null ? null : new TelemetryContext(host, host.traceId());
  }

  public @Nullable String traceId() {
    String current = host.traceId();
    return current == null ? firstTrace : current;
  }
}
