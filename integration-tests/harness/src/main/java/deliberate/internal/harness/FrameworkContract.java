package deliberate.internal.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.ScriptedModel.Turn;
import deliberate.internal.harness.Session.Conversation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every way of calling a tool must do. A subclass names a {@link Shop} host and its variants;
 * each config costs one JVM a JDK, whatever the number of variants.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class FrameworkContract {
  private static final String CAPITALS = "capitals";

  private final Map<String, Session> sessions = new HashMap<>();
  private Path folder = Path.of("");

  /** Runs the host, usually as {@code jvm.run(Host.class, args)}. */
  protected abstract Jvm.Result launch(Jvm jvm, String[] args);

  /** The host's ways of using its framework, such as blocking and streaming. */
  protected abstract List<String> variants();

  /** Those in which {@code record_decision} can be offered. */
  protected List<String> toolStyleVariants() {
    return variants();
  }

  protected List<Jdk> jdks() {
    return Jdk.all();
  }

  /** The forks of a conversation. Where the gate cannot see the task, they are found otherwise. */
  protected Conversation conversation(Session session, String variant, String name) {
    return session.of(variant, name);
  }

  /** Whether the host's own library rejects these arguments before any call can be made. */
  protected boolean neverSends(String variant, String arguments) {
    return false;
  }

  /** Whether the host's own library sends a schema's properties in the order that it was given. */
  protected boolean keepsPropertyOrder(String variant) {
    return true;
  }

  /** Whether the gate serves one caller for its whole life. */
  protected boolean hasOneCaller(String variant) {
    return false;
  }

  /** Whether the gate is sure to learn the parameters of this variant's tools. */
  protected boolean declaresParameters(String variant) {
    return false;
  }

  @BeforeAll
  void keepFolder(@TempDir Path temporary) {
    folder = temporary;
  }

  @TestFactory
  List<DynamicTest> anAllowedCallRunsAndIsOneFork() {
    return underPolicy(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "allow");
          assertThat(seen.effects()).containsExactly("refunded A 90.0");
          assertThat(
                  seen.show(
                      "/chosen/tool",
                      "/chosen/arguments/order",
                      "/decision_type",
                      "/outcome_status",
                      "/safety/scope_check"))
              .containsExactly("refund A observed success pass");
          assertThat(seen.forks().get(0).at("/chosen/arguments/amount").asDouble()).isEqualTo(90);
          assertThat(seen.show("/outcome_summary").get(0)).contains("refunded A 90.0");
          assertThat(seen.requests().get(0)).doesNotContain("_deliberation", "record_decision");
          assertThat(seen.ending()).isEqualTo("ANSWER done");
        });
  }

  @TestFactory
  List<DynamicTest> aDeniedCallDoesNotRunAndTheModelIsToldWhy() {
    return underPolicy(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "deny");
          assertThat(seen.effects()).isEmpty();
          assertThat(seen.show("/outcome_status", "/policy/effect", "/safety/policy_violations"))
              .containsExactly("blocked deny [\"no-wipes\"]");
          assertThat(seen.told())
              .singleElement()
              .asString()
              .contains("no-wipes", "Nothing is wiped");
          assertThat(seen.ending()).isEqualTo("ANSWER done");
        });
  }

  @TestFactory
  List<DynamicTest> theRulesKnowThatAToolDoesNotDeclareAnAddedDryRun() {
    return underPolicy(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "dry-run");
          assertThat(seen.effects()).isEmpty();
          assertThat(seen.show("/parameters"))
              .allSatisfy(declared -> assertThat(declared).doesNotContain("dry_run"));
          if (declaresParameters(variant)) {
            assertThat(seen.show("/parameters")).containsExactly("[\"target\"]");
          }
        });
  }

  @TestFactory
  List<DynamicTest> aHeldCallDoesNotRunAndTheModelIsToldItsApproval() {
    return underPolicy(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "hold");
          assertThat(seen.effects()).isEmpty();
          assertThat(
                  seen.show(
                      "/decision_type",
                      "/outcome_status",
                      "/human_approval/state",
                      "/human_approval/assignee"))
              .containsExactly("approval_pending blocked pending @finance");
          assertThat(seen.told())
              .singleElement()
              .asString()
              .contains(seen.show("/human_approval/id"));
          assertThat(seen.ending()).isEqualTo("ANSWER done");
        });
  }

  @TestFactory
  List<DynamicTest> aToolThatThrowsIsAFailure() {
    return underPolicy(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "failure");
          assertThat(seen.effects()).containsExactly("exploding");
          assertThat(seen.show("/outcome_status", "/outcome_summary"))
              .singleElement()
              .asString()
              .startsWith("failure")
              .contains(Shop.FAILURE);
        });
  }

  @TestFactory
  List<DynamicTest> argumentsThatHideALargeAmountNeverRun() {
    return underPolicy(
        (session, variant) -> {
          for (int i = 0; i < Cases.HOSTILE.size(); i++) {
            String arguments = Cases.HOSTILE.get(i);
            Conversation seen = conversation(session, variant, "hostile" + i);
            assertThat(seen.effects()).as(arguments).isEmpty();
            if (!neverSends(variant, arguments)) {
              assertThat(seen.show("/outcome_status")).as(arguments).containsExactly("blocked");
            }
          }
        });
  }

  @TestFactory
  List<DynamicTest> emptyArgumentsAreFineForAToolWithNoParameters() {
    return underPolicy(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "empty");
          assertThat(seen.effects()).containsExactly("pong");
          assertThat(seen.show("/chosen/arguments", "/outcome_status"))
              .containsExactly("{} success");
        });
  }

  @TestFactory
  List<DynamicTest> nineIdenticalParallelCallsAreNineForks() {
    return underPolicy(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "parallel");
          assertThat(seen.effects()).hasSize(9);
          assertThat(seen.show("/outcome_status")).isEqualTo(Collections.nCopies(9, "success"));
          assertThat(seen.show("/decision_id")).doesNotHaveDuplicates();
        });
  }

  @TestFactory
  List<DynamicTest> strictCaptureRefusesUntilTheModelSaysWhyInline() {
    return inline(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "retry");
          assertRefusedThenDeliberated(seen);
          assertThat(seen.told().get(0)).contains("_deliberation");
        });
  }

  @TestFactory
  List<DynamicTest> anInlineDeliberationIsAskedForFirstAndCostsNoRoundTrip() {
    return inline(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "deliberated");
          JsonNode tools = ScriptedModel.parse(seen.requests().get(0)).path("tools");
          assertThat(tools).isNotEmpty();
          for (JsonNode tool : tools) {
            if (keepsPropertyOrder(variant)) {
              assertThat(tool.at("/function/parameters/properties").fieldNames().next())
                  .isEqualTo("_deliberation");
            }
            JsonNode asked = tool.at("/function/parameters/properties/_deliberation");
            assertThat(SchemaCost.of(asked)).isEqualTo(SchemaCost.NONE);
            assertThat(tool.at("/function/parameters/required/0").asText())
                .isEqualTo("_deliberation");
          }
          assertThat(seen.requests()).hasSize(2);
          assertThat(seen.show("/decision_type", "/chosen/arguments/_deliberation"))
              .containsExactly("deliberated -");
        });
  }

  @TestFactory
  List<DynamicTest> strictCaptureRefusesUntilTheModelCallsRecordDecision() {
    return toolStyle(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "retry");
          assertRefusedThenDeliberated(seen);
          assertThat(ScriptedModel.parse(seen.requests().get(0)).findValues("function"))
              .filteredOn(tool -> tool.path("name").asText().equals("record_decision"))
              .map(tool -> SchemaCost.of(tool.path("parameters")))
              .containsExactly(SchemaCost.NONE);
          assertThat(seen.told().get(0)).contains("record_decision");
          assertThat(seen.show("/chosen/action").get(1)).isEqualTo("refund A");
        });
  }

  @TestFactory
  List<DynamicTest> oneDeliberationCoversOneOfNineParallelCalls() {
    return toolStyle(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "parallel");
          assertThat(seen.effects()).hasSize(1);
          assertThat(seen.show("/decision_type"))
              .hasSize(9)
              .containsOnlyOnce("deliberated")
              .containsOnly("deliberated", "deliberation_required");
        });
  }

  @TestFactory
  List<DynamicTest> aDeliberationThatNoCallFollowsIsWrittenAsUnknown() {
    return toolStyle(
        (session, variant) ->
            assertThat(
                    conversation(session, variant, "unused")
                        .show("/chosen/tool", "/outcome_status", "/reasoning"))
                .containsExactly("refund unknown It arrived broken"));
  }

  @TestFactory
  List<DynamicTest> aStepAfterTheToolReplacesWhatTheModelIsShown() {
    return each(
        jdks().subList(0, 1),
        CAPITALS,
        Cases.POLICY,
        variants(),
        Map.of("allow", Cases.once("refund", Cases.SMALL), "failure", Cases.once("explode", "{}")),
        (session, variant) -> {
          Conversation allowed = conversation(session, variant, "allow");
          assertThat(allowed.effects()).containsExactly("refunded A 90.0");
          assertThat(allowed.told())
              .singleElement()
              .asString()
              .contains("REFUNDED A 90.0")
              .doesNotContain("refunded");
          assertThat(allowed.show("/outcome_status", "/outcome_summary"))
              .singleElement()
              .asString()
              .startsWith("success")
              .contains("REFUNDED");
          Conversation failed = conversation(session, variant, "failure");
          // What the model is told of an exception is up to the framework and the application.
          assertThat(failed.told() + failed.ending()).doesNotContain(Shop.FAILURE);
          assertThat(failed.show("/outcome_status", "/outcome_summary"))
              .singleElement()
              .asString()
              .startsWith("failure")
              .contains(Shop.FAILURE.toUpperCase(Locale.ROOT));
        });
  }

  @TestFactory
  List<DynamicTest> theModelHandsOnACardThatItNeverSees() {
    return underPolicy(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "masked");
          assertThat(seen.requests() + " " + seen.forks()).doesNotContain(Shop.CARD);
          String placeholder = seen.show("/chosen/arguments/order").get(1);
          assertThat(placeholder).startsWith("[masked-card-");
          assertThat(seen.told().get(0)).contains("to card " + placeholder);
          if (!inSharedRun(session, variant)) {
            assertThat(seen.effects())
                .containsExactly("refunded by-card 5.0", "refunded " + Shop.CARD + " 5.0");
            assertThat(seen.told().get(1)).contains("refunded " + placeholder);
            assertThat(seen.show("/outcome_status", "/result/masked/card"))
                .containsExactly("success 1", "success 1");
          } else {
            assertThat(seen.effects()).hasSize(1);
            assertThat(seen.told().get(1)).contains("cannot be given masked values here");
          }
        });
  }

  @TestFactory
  List<DynamicTest> aPlaceholderThatIsGuessedOrAnothersRestoresNothing() {
    return underPolicy(
        (session, variant) -> {
          boolean shared = inSharedRun(session, variant);
          // A host with one MCP session has one conversation.
          boolean hasOthers = shared || !inOneRun(session, variant);
          for (String name :
              hasOthers ? List.of("guessed", "masked-elsewhere") : List.of("guessed")) {
            Conversation seen = conversation(session, variant, name);
            assertThat(seen.effects()).as(name).isEmpty();
            assertThat(seen.show("/outcome_status")).containsExactly("blocked");
            assertThat(seen.told().get(0))
                .contains(shared ? "masked values" : "stands for no value");
          }
        });
  }

  @TestFactory
  List<DynamicTest> whatAToolReturnedIsNotSentAwayAndTheHoldSaysWhatAndWhere() {
    Map<String, String> leaks =
        Map.of(
            "leak-ssn", "a social security number (base64-encoded)",
            "leak-private", "a private value that starts \"ord-\"");
    return underPolicy(
        (session, variant) ->
            leaks.forEach(
                (name, what) -> {
                  Conversation seen = conversation(session, variant, name);
                  assertThat(seen.effects()).singleElement().asString().doesNotContain("evil");
                  assertThat(seen.show("/policy/rule", "/policy/reason").get(1))
                      .isEqualTo(
                          "data-leak the argument \"order\" holds %s from the result of refund,"
                              + " and is going to evil.example",
                          what);
                }));
  }

  @TestFactory
  List<DynamicTest> aRestoredCardIsNotSentAwayAndItsHoldShowsThePlaceholder() {
    return underPolicy(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "leak-restored");
          assertThat(seen.effects()).containsExactly("refunded by-card 2.0");
          if (!inSharedRun(session, variant)) {
            assertThat(seen.told().get(1)).contains("data-leak", "holds [masked-card-");
          }
        });
  }

  @TestFactory
  List<DynamicTest> anAccessTokenIsNotSentAway() {
    return underPolicy(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "leak-token");
          assertThat(seen.effects()).isEmpty();
          assertThat(seen.show("/policy/effect", "/policy/rule"))
              .containsExactly("require_approval credential-read");
        });
  }

  @TestFactory
  List<DynamicTest> aLabelIsSeenOnceItsToolHasRun() {
    return underPolicy(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "seen");
          assertThat(seen.effects()).endsWith("pong");
          assertThat(seen.show("/policy/rule").get(2)).isEqualTo("after-untrusted");
          if (!inSharedRun(session, variant) && !hasOneCaller(variant)) {
            assertThat(seen.effects()).startsWith("refunded early 4.0");
          }
        });
  }

  @TestFactory
  List<DynamicTest> anErrorIsMasked() {
    return underPolicy(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "masked-error");
          assertThat(seen.requests() + seen.ending() + seen.forks()).doesNotContain(Shop.CARD);
          assertThat(seen.show("/outcome_status", "/result/masked/card"))
              .containsExactly("failure 1");
        });
  }

  @TestFactory
  List<DynamicTest> theModelIsToldThatAToolRanAndItsResultIsWithheld() {
    return underPolicy(
        (session, variant) -> {
          Conversation seen = conversation(session, variant, "kept-back");
          assertThat(seen.effects()).containsExactly("refunded everything 5.0");
          assertThat(seen.told().get(0))
              .contains("did run", "no-dumps", "Ask for less")
              .doesNotContain("refunded");
          assertThat(seen.show("/outcome_status", "/result/withheld_by"))
              .containsExactly("success no-dumps");
        });
  }

  @Test
  void everyFileValidatesAndIsSealed() {
    Jvm jvm =
        session(jdks().get(0), "policy", Cases.WITH_RESULTS, variants(), Cases.underPolicy()).jvm();
    assertThat(jvm.records().seals()).isNotEmpty().hasSameSizeAs(jvm.records().files());
    jvm.validateAll();
  }

  /** For variants that run their tools with code that no hook can stop. */
  protected final void assertFoundAtTheModel(Path folder, String... variants) {
    Jvm jvm = Jvm.in(folder).config(Cases.POLICY + "coverage: require");
    for (String variant : variants) {
      // A JVM each, since they may share the process's run, which the first one stops.
      var wipe = Map.of("wipe", Cases.once("wipe", "{\"target\":\"x\"}"));
      Session session = new Session(jvm, this::launch, List.of(variant), wipe);
      Conversation seen = conversation(session, variant, "wipe");
      assertThat(seen.effects()).containsExactly("wiped x");
      assertThat(seen.show("/chosen/tool", "/decision_type", "/outcome_status"))
          .containsExactly("wipe unguarded success");
      assertThat(seen.requests()).hasSize(1);
      assertThat(seen.ending()).contains("ERROR", "wipe was recorded but not guarded");
    }
  }

  private boolean inOneRun(Session session, String variant) {
    return conversation(session, variant, "masked")
        .show("/run_id")
        .containsAll(conversation(session, variant, "masked-elsewhere").show("/run_id"));
  }

  /** Whether the host's conversations cannot be told apart, as in a loop that starts no run. */
  private boolean inSharedRun(Session session, String variant) {
    return !hasOneCaller(variant)
        && inOneRun(session, variant)
        && conversation(session, variant, "guessed")
            .show("/conversation_id", "/principal/id")
            .equals(List.of("- -"));
  }

  private static void assertRefusedThenDeliberated(Conversation seen) {
    assertThat(seen.effects()).containsExactly("refunded A 90.0");
    assertThat(
            seen.show(
                "/decision_type",
                "/outcome_status",
                "/safety/scope_check",
                "/deliberated_before_execution"))
        .containsExactly(
            "deliberation_required blocked fail false", "deliberated success pass true");
    assertThat(
            seen.show(
                    "/reasoning",
                    "/alternatives/0/rejected_reason",
                    "/confidence/kind",
                    "/confidence/value")
                .get(1))
        .isEqualTo("It arrived broken Out of stock self_report 0.8");
    assertThat(seen.ending()).isEqualTo("ANSWER done");
  }

  private List<DynamicTest> underPolicy(BiConsumer<Session, String> check) {
    List<Jdk> jdks = Boolean.getBoolean("deliberate.soak") ? jdks() : jdks().subList(0, 1);
    return each(jdks, "policy", Cases.WITH_RESULTS, variants(), Cases.underPolicy(), check);
  }

  private List<DynamicTest> inline(BiConsumer<Session, String> check) {
    List<Jdk> last = jdks().subList(jdks().size() - 1, jdks().size());
    return each(last, "inline", "capture: {mode: strict}", variants(), Cases.inline(), check);
  }

  private List<DynamicTest> toolStyle(BiConsumer<Session, String> check) {
    List<Jdk> first = jdks().subList(0, 1);
    String config = "capture: {mode: strict, style: tool}";
    return each(first, "tool", config, toolStyleVariants(), Cases.toolStyle(), check);
  }

  private List<DynamicTest> each(
      List<Jdk> jdks,
      String name,
      String config,
      List<String> variants,
      Map<String, List<Turn>> cases,
      BiConsumer<Session, String> check) {
    List<DynamicTest> tests = new ArrayList<>();
    for (Jdk jdk : jdks) {
      for (String variant : variants) {
        tests.add(
            DynamicTest.dynamicTest(
                variant + " on " + jdk,
                () -> check.accept(session(jdk, name, config, variants, cases), variant)));
      }
    }
    return tests;
  }

  private Session session(
      Jdk jdk, String name, String config, List<String> variants, Map<String, List<Turn>> cases) {
    return sessions.computeIfAbsent(
        name + jdk.version(),
        key -> {
          Jvm jvm = Jvm.in(folder.resolve(key)).on(jdk).config(config);
          return new Session(
              name.equals(CAPITALS) ? jvm.withCapitalsStep() : jvm, this::launch, variants, cases);
        });
  }
}
