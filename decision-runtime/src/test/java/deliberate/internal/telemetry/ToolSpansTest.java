package deliberate.internal.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.CallRefusedException;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.notice.Notices;
import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** It is in this module since this one's tests have OpenTelemetry's SDK. */
class ToolSpansTest {
  private static final String CONFIG =
      """
      journal: {sync: never}
      policy:
        rules:
          - {id: no-wipes, tool: wipe, effect: deny}
          - {id: big, tool: refund, effect: require_approval}
      """;

  private final InMemorySpanExporter exported = InMemorySpanExporter.create();
  private final OpenTelemetrySdk sdk =
      OpenTelemetrySdk.builder()
          .setTracerProvider(
              SdkTracerProvider.builder()
                  .addSpanProcessor(SimpleSpanProcessor.create(exported))
                  .build())
          .build();
  private Engine engine;

  @BeforeEach
  void start(@TempDir Path dir) {
    GlobalOpenTelemetry.resetForTest();
    engine =
        new Engine(ConfigLoader.parse(CONFIG, dir), Clock.systemUTC(), new Notices(line -> {}));
  }

  @AfterEach
  void stop() {
    engine.close();
    GlobalOpenTelemetry.resetForTest();
  }

  @Test
  void eachCallGetsAToolSpanWithItsVerdictAndNoneOfItsArguments() {
    callInside("before the SDK is global", "look");
    GlobalOpenTelemetry.set(sdk);
    exported.reset();

    callInside("request", "look", "wipe", "refund", "fail");

    List<SpanData> spans = exported.getFinishedSpanItems();
    assertThat(spans)
        .map(
            span ->
                span.getName()
                    + " "
                    + text(span, "deliberate.verdict")
                    + " "
                    + text(span, "deliberate.rule")
                    + " "
                    + text(span, "error.type"))
        .containsExactly(
            "execute_tool look allowed null null",
            "execute_tool wipe denied no-wipes denied",
            "execute_tool refund held big null",
            "execute_tool fail allowed null tool_error",
            "request null null null");
    SpanData denied = spans.get(1);
    assertThat(denied.getParentSpanId()).isEqualTo(spans.get(4).getSpanId());
    assertThat(text(denied, "gen_ai.operation.name")).isEqualTo("execute_tool");
    assertThat(text(denied, "gen_ai.tool.name")).isEqualTo("wipe");
    assertThat(
            engine.config().dir().resolve("runs/" + text(denied, "deliberate.run_id") + ".jsonl"))
        .content()
        .contains(text(denied, "deliberate.decision_id"), denied.getTraceId());
    assertThat(spans.toString()).doesNotContain("private-note");
  }

  @Test
  void aSpanThatTheHostHasOpenForTheToolGetsTheVerdictInPlaceOfASecondSpan() {
    GlobalOpenTelemetry.set(sdk);

    callInside("execute_tool wipe", "wipe");

    assertThat(exported.getFinishedSpanItems())
        .map(span -> text(span, "deliberate.verdict"))
        .containsExactly("denied");
  }

  @Test
  void withNoGlobalTracerEachVerdictIsAnEventOnTheCurrentSpan() {
    callInside("request", "look", "wipe");

    assertThat(exported.getFinishedSpanItems()).hasSize(1);
    assertThat(exported.getFinishedSpanItems().get(0).getEvents())
        .map(event -> event.getAttributes().get(AttributeKey.stringKey("deliberate.verdict")))
        .containsExactly("allowed", "denied");
  }

  private void callInside(String spanName, String... tools) {
    Span span = sdk.getTracer("host").spanBuilder(spanName).startSpan();
    try (Scope ignored = span.makeCurrent();
        Run run = engine.api(getClass()).startRun("task")) {
      for (String tool : tools) {
        try {
          run.call(
              ToolCall.of(tool, Map.of("note", "private-note")),
              () -> tool.equals("fail") ? Integer.parseInt("private-note") : 0);
        } catch (CallRefusedException | NumberFormatException e) {
          assertThat(tool).isNotEqualTo("look");
        }
      }
    }
    span.end();
  }

  private static String text(SpanData span, String key) {
    return span.getAttributes().get(AttributeKey.stringKey(key));
  }
}
