package deliberate.loops;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.Cases;
import deliberate.internal.harness.ChangedClass;
import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.Session;
import host.loops.OpenAiHost;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenAiContractTest extends FrameworkContract {

  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.guarding("host.loops.OpenAiHost.Guarded").run(OpenAiHost.class, args);
  }

  @Override
  protected List<String> variants() {
    return List.of(
        "blocking+call",
        "blocking+method",
        "blocking+both",
        "streaming+call",
        "async+method",
        "async-streaming+call",
        "responses+method",
        "responses-streaming+call");
  }

  @Override
  protected List<String> toolStyleVariants() {
    return List.of();
  }

  /** The host's own parser turns these away before it calls a method. */
  @Override
  protected boolean neverSends(String variant, String arguments) {
    return variant.endsWith("+method") && !arguments.matches("\\{.*[^,]}");
  }

  @Test
  void withNoGateACallIsRecordedWithItsReasonsAndAWarningSaysThatNothingGuardedIt(
      @TempDir Path folder) {
    List<String> variants = List.of("streaming+none", "responses+none", "blocking+method");
    Session session =
        new Session(
            Jvm.in(folder).config("capture: {mode: strict, style: tool}"),
            this::launch,
            variants,
            Map.of(
                "said", Cases.once("refund", Cases.DELIBERATED),
                "unsaid", Cases.once("refund", Cases.SMALL)));

    for (String variant : variants.subList(0, 2)) {
      Session.Conversation seen = session.of(variant, "said");
      assertThat(seen.effects()).containsExactly("refunded A 90.0");
      assertThat(
              seen.show(
                  "/source", "/model", "/reasoning", "/outcome_summary", "/safety/scope_check"))
          .containsExactly("openai-java scripted-1 It arrived broken refunded A 90.0 -");
    }
    assertThat(session.result().err()).containsOnlyOnce("refund was recorded but not guarded");
    assertThat(session.of("blocking+method", "unsaid").told().get(0))
        .contains("_deliberation")
        .doesNotContain("record_decision");
    assertThat(Records.show(session.jvm().records().seals(), "/seal/hooked"))
        .containsExactly(
            "[{\"name\":\"openai-java\",\"version\":\"" + Jvm.release("openai-java-core") + "\"}]");

    JsonNode tools = ScriptedModel.parse(session.of("streaming+none", "said").requests().get(0));
    JsonNode strict = tools.at("/tools/2/function");
    assertThat(strict.path("strict").asBoolean()).isTrue();
    List<JsonNode> objects = strict.findParents("properties");
    assertThat(objects).isNotEmpty();
    objects.forEach(OpenAiContractTest::assertStrict);
  }

  @Test
  void aMissingHookPointIsAWarningSinceTheMethodsGuardIsWhatRefuses(@TempDir Path folder)
      throws IOException {
    // The blocking client works on without this method.
    String changed =
        ChangedClass.classPath(
            folder.resolve("changed"), "com.openai.core.http.RetryingHttpClient", "executeAsync");
    Session session =
        new Session(
            Jvm.in(folder).classPath(changed).config("capture: {mode: strict}"),
            this::launch,
            List.of("blocking+method"),
            Map.of("unsaid", Cases.once("refund", Cases.SMALL)));

    assertThat(session.result().err())
        .contains("has no com.openai.core.http.RetryingHttpClient#executeAsync");
    assertThat(session.of("blocking+method", "unsaid").effects()).isEmpty();
  }

  @Test
  void whereCoverageIsRequiredARequestWhoseCallsCannotBeReadIsNeverSent(@TempDir Path folder) {
    Session session =
        new Session(
            Jvm.in(folder).config("coverage: require"),
            this::launch,
            List.of("batch+unread", "custom+unread"),
            Map.of("x", Cases.once("refund", Cases.SMALL)));

    assertThat(session.of("batch+unread", "x").ending())
        .contains("ERROR", "OpenAI's Batch API is not hooked");
    assertThat(session.of("custom+unread", "x").ending())
        .contains("ERROR", "tool of type custom is not hooked");
    assertThat(session.of("custom+unread", "x").requests()).isEmpty();
  }

  private static void assertStrict(JsonNode schema) {
    if (schema.has("items")) {
      assertStrict(schema.path("items"));
    } else if (schema.has("properties")) {
      assertThat(schema.path("additionalProperties").toString()).isEqualTo("false");
      assertThat(schema.path("required")).hasSameSizeAs(schema.path("properties"));
      schema.path("properties").forEach(OpenAiContractTest::assertStrict);
    }
  }
}
