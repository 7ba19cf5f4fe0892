package deliberate.internal.telemetry;

import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The host's Micrometer global registry and global OpenTelemetry. They are reached by name, since
 * the agent's class loader cannot see them. Where one is absent or fails, nothing happens. Tags are
 * names and values in turn.
 */
public final class HostTelemetry {
  private static final String MICROMETER = "io.micrometer.core.instrument.";
  private static final String OTEL = "io.opentelemetry.api.";
  private static final String SPAN = OTEL + "trace.Span";

  private final @Nullable ClassLoader loader;
  private final Map<String, Method> methods = new ConcurrentHashMap<>();
  private final boolean hasMetrics;
  private final boolean hasTraces;
  private final @Nullable ToolSpans toolSpans;

  private HostTelemetry(@Nullable ClassLoader loader) {
    this.loader = loader;
    hasMetrics = has(MICROMETER + "Metrics");
    hasTraces = has(OTEL + "GlobalOpenTelemetry");
    toolSpans = hasTraces ? findToolSpans() : null;
  }

  /** What a class of the host can see. Keep the result: it remembers its look-ups. */
  public static HostTelemetry of(Class<?> near) {
    return new HostTelemetry(near.getClassLoader());
  }

  public void count(String name, String... tags) {
    update("counter", name, tags, "Counter", "increment", double.class, 1.0);
  }

  public void measure(String name, double value, String... tags) {
    update("summary", name, tags, "DistributionSummary", "record", double.class, value);
  }

  public void time(String name, Duration length, String... tags) {
    update("timer", name, tags, "Timer", "record", Duration.class, length);
  }

  public boolean hasMetrics() {
    return hasMetrics;
  }

  public boolean hasTraces() {
    return hasTraces;
  }

  /** The registry holds {@code subject} weakly, and reads it whenever it publishes. */
  public <T> void gauge(String name, T subject, ToDoubleFunction<T> reading) {
    Class<?>[] types = {String.class, Object.class, ToDoubleFunction.class};
    quietly(
        hasMetrics,
        () -> method(MICROMETER + "Metrics", "gauge", types).invoke(null, name, subject, reading));
  }

  /** The same, for a count that only rises. */
  public <T> void counter(String name, T subject, ToDoubleFunction<T> reading) {
    Class<?>[] types = {String.class, Iterable.class, Object.class, ToDoubleFunction.class};
    quietly(
        hasMetrics,
        () -> {
          Object more = method(MICROMETER + "Metrics", "more").invoke(null);
          method(MICROMETER + "Metrics$More", "counter", types)
              .invoke(more, name, List.of(), subject, reading);
        });
  }

  /** The id of the trace that this thread is in, if any. */
  public @Nullable String traceId() {
    if (!hasTraces) {
      return null;
    }
    try {
      Object context = method(SPAN, "getSpanContext").invoke(method(SPAN, "current").invoke(null));
      return (Boolean) method(SPAN + "Context", "isValid").invoke(context)
          ? (String) method(SPAN + "Context", "getTraceId").invoke(context)
          : null;
    } catch (ReflectiveOperationException | LinkageError unusable) {
      return null;
    }
  }

  /** Starts a span, which is current on this thread until it is closed. */
  public Span span(String name) {
    if (!hasTraces) {
      return new Span(null, null);
    }
    try {
      Object span = start(name);
      return new Span(span, (AutoCloseable) method(SPAN, "makeCurrent").invoke(span));
    } catch (ReflectiveOperationException | LinkageError unusable) {
      return new Span(null, null);
    }
  }

  /** Null if the host has no OpenTelemetry that can be used. */
  public @Nullable ToolSpans toolSpans() {
    return toolSpans;
  }

  Object start(String name) throws ReflectiveOperationException {
    // Not get(), which would fix a no-op in place of an SDK that the host sets up later.
    Object global = method(OTEL + "GlobalOpenTelemetry", "getOrNoop").invoke(null);
    Object tracer =
        method(OTEL + "OpenTelemetry", "getTracer", String.class).invoke(global, "deliberate");
    Object builder =
        method(OTEL + "trace.Tracer", "spanBuilder", String.class).invoke(tracer, name);
    return method(OTEL + "trace.SpanBuilder", "startSpan").invoke(builder);
  }

  private @Nullable ToolSpans findToolSpans() {
    try {
      return new ToolSpans(this);
    } catch (ReflectiveOperationException | LinkageError unusable) {
      return null;
    }
  }

  /** One span. */
  public final class Span implements AutoCloseable {
    private final @Nullable Object span;
    private final @Nullable AutoCloseable current;

    Span(@Nullable Object span, @Nullable AutoCloseable current) {
      this.span = span;
      this.current = current;
    }

    public Span set(String key, String value) {
      return set(key, String.class, value);
    }

    public Span set(String key, double value) {
      return set(key, double.class, value);
    }

    private Span set(String key, Class<?> type, Object value) {
      quietly(
          span != null,
          () -> method(SPAN, "setAttribute", String.class, type).invoke(span, key, value));
      return this;
    }

    /** Marks it as failed. The kind is a word, since a message may quote the call's values. */
    public void failed(String kind) {
      set("error.type", kind);
      quietly(
          span != null,
          () -> {
            Class<?> code = Class.forName(OTEL + "trace.StatusCode", true, loader);
            method(SPAN, "setStatus", code).invoke(span, code.getField("ERROR").get(null));
          });
    }

    @Override
    public void close() {
      quietly(current != null, () -> Objects.requireNonNull(current).close());
      quietly(span != null, () -> method(SPAN, "end").invoke(span));
    }
  }

  private void update(
      String factory,
      String name,
      String[] tags,
      String meterType,
      String verb,
      Class<?> type,
      Object value) {
    quietly(
        hasMetrics,
        () -> {
          Object meter =
              method(MICROMETER + "Metrics", factory, String.class, String[].class)
                  .invoke(null, name, tags);
          method(MICROMETER + meterType, verb, type).invoke(meter, value);
        });
  }

  private interface Work {
    void run() throws Exception;
  }

  private static void quietly(boolean wanted, Work work) {
    try {
      if (wanted) {
        work.run();
      }
    } catch (Exception | LinkageError unusable) {
      // A fault in the host's telemetry is no reason to fail the work that it measures.
    }
  }

  Method method(String owner, String name, Class<?>... parameters)
      throws ReflectiveOperationException {
    String key = owner + name + (parameters.length == 0 ? "" : parameters[parameters.length - 1]);
    Method method = methods.get(key);
    if (method == null) {
      method = Class.forName(owner, true, loader).getMethod(name, parameters);
      methods.put(key, method);
    }
    return method;
  }

  private boolean has(String type) {
    try {
      Class.forName(type, false, loader);
      return true;
    } catch (ClassNotFoundException | LinkageError absent) {
      return false;
    }
  }
}
