package deliberate.internal.telemetry;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts a call's verdict into the host's trace, as OpenTelemetry's GenAI conventions have it. */
public final class ToolSpans {
  private static final String OTEL = "io.opentelemetry.api.";
  private static final String SPAN = OTEL + "trace.Span";
  private static final String BUILDER = OTEL + "common.AttributesBuilder";
  private static final String READABLE = "io.opentelemetry.sdk.trace.ReadableSpan";

  private final HostTelemetry host;
  private final Class<?> attributesType;
  private final Method current;
  private final Method isRecording;
  private final Object noop;

  /** Null in older releases, whose {@code get} would fix a no-op in place of a later SDK. */
  private final @Nullable Method global;

  /** Null without the SDK, through which alone a span's name can be read. */
  private final @Nullable Method nameOf;

  ToolSpans(HostTelemetry host) throws ReflectiveOperationException {
    this.host = host;
    attributesType = host.method(BUILDER, "build").getReturnType();
    current = host.method(SPAN, "current");
    isRecording = host.method(SPAN, "isRecording");
    noop = host.method(OTEL + "OpenTelemetry", "noop").invoke(null);
    global = optional(host, OTEL + "GlobalOpenTelemetry", "getOrNoop");
    nameOf = optional(host, READABLE, "getName");
  }

  /** Whether anything would keep what {@link #describe} writes. Asking costs little. */
  public boolean areRecorded() {
    try {
      return hasGlobal() || (Boolean) isRecording.invoke(current.invoke(null));
    } catch (ReflectiveOperationException | LinkageError unusable) {
      return false;
    }
  }

  /**
   * Writes on the span that the host has open for this tool. If it has none, this starts one and
   * returns it, or with no global tracer adds an event to the current span.
   */
  public HostTelemetry.@Nullable Span describe(String tool, Map<String, Object> values) {
    try {
      Object attributes = attributes(values);
      Method setAll = host.method(SPAN, "setAllAttributes", attributesType);
      Object open = current.invoke(null);
      if (isSpanOf(tool, open)) {
        setAll.invoke(open, attributes);
      } else if (hasGlobal()) {
        Object span = host.start("execute_tool " + tool);
        setAll.invoke(span, attributes);
        return host.new Span(span, null);
      } else {
        host.method(SPAN, "addEvent", String.class, attributesType)
            .invoke(open, "deliberate.verdict", attributes);
      }
    } catch (ReflectiveOperationException | LinkageError unusable) {
      // A fault in the host's telemetry is no reason to fail a call.
    }
    return null;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean hasGlobal() throws ReflectiveOperationException {
    return global != null && global.invoke(null) != noop;
  }

  /** By the conventions' name for it, or by Spring AI's. */
  private boolean isSpanOf(String tool, Object span) throws ReflectiveOperationException {
    return nameOf != null
        && nameOf.getDeclaringClass().isInstance(span)
        && List.of("execute_tool " + tool, "tool_call " + tool).contains(nameOf.invoke(span));
  }

  private Object attributes(Map<String, Object> values) throws ReflectiveOperationException {
    Object builder = host.method(OTEL + "common.Attributes", "builder").invoke(null);
    Method put = host.method(BUILDER, "put", String.class, String.class);
    for (Map.Entry<String, Object> value : values.entrySet()) {
      put.invoke(builder, value.getKey(), value.getValue().toString());
    }
    return host.method(BUILDER, "build").invoke(builder);
  }

  private static @Nullable Method optional(HostTelemetry host, String owner, String name) {
    try {
      return host.method(owner, name);
    } catch (ReflectiveOperationException | LinkageError absent) {
      return null;
    }
  }
}
