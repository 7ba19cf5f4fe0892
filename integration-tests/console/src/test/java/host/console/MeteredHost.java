package host.console;

import deliberate.api.CallRefusedException;
import deliberate.api.Deliberate;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;

/** Makes calls inside a span, and prints what its own registry then holds. */
public final class MeteredHost {
  private MeteredHost() {}

  public static void main(String[] args) {
    SimpleMeterRegistry registry = new SimpleMeterRegistry();
    Metrics.addRegistry(registry);
    Span span =
        SdkTracerProvider.builder()
            .addSpanProcessor(SimpleSpanProcessor.create(SpanExporter.composite()))
            .build()
            .get("shop")
            .spanBuilder("chat")
            .startSpan();
    try (Scope unused = span.makeCurrent();
        Run run = Deliberate.startRun("traced")) {
      call(run, "look");
      call(run, "drop");
      call(run, "refund");
    }
    System.out.println("trace " + span.getSpanContext().getTraceId());
    for (Counter counter : registry.get("deliberate.calls").counters()) {
      System.out.println(counter.getId().getTags() + " " + counter.count());
    }
    System.out.println("timed " + registry.get("deliberate.gate").timer().count());
    System.out.println("pending " + registry.get("deliberate.approvals.pending").gauge().value());
    try (Run run = Deliberate.startRun("untraced")) {
      for (int i = 0; i < 300; i++) {
        call(run, "invented_" + i);
      }
    }
    System.out.println("series " + registry.get("deliberate.calls").counters().size());
  }

  private static void call(Run run, String tool) {
    try {
      run.call(ToolCall.of(tool, "{}"), () -> "done");
    } catch (CallRefusedException e) {
      System.out.println("refused " + tool);
    }
  }
}
