package deliberate.internal.story;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import deliberate.api.Answer;
import deliberate.api.Approvals;
import deliberate.api.CallRefusedException;
import deliberate.api.Decision;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.api.Verdict;
import deliberate.internal.approval.ApprovalEnding;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.link.EngineApi;
import deliberate.internal.notice.Notices;
import deliberate.internal.record.CallState;
import deliberate.internal.record.RunFolder;
import deliberate.internal.text.Tone;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallStoriesTest {
  private static final String CONFIG =
      """
      dir: data
      journal: {sync: never}
      policy:
        rules:
          - {id: big, tool: refund, effect: require_approval, reason: Large, assignee: "@finance"}
      """;
  private static final ToolCall REFUND = ToolCall.of("refund", Map.of("amount", 900));

  @TempDir Path home;
  private Engine engine;
  private EngineApi api;

  @BeforeEach
  void start() {
    start(Duration.ZERO);
  }

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void aHoldItsAnswerAndItsExecutionAreOneStoryInThreeRuns() {
    String id = refused();
    assertThat(story(id).outcome()).isEqualTo("No answer is recorded yet.");
    assertThat(story(id).hold().sentence()).isEqualTo("Held for @finance by rule big: Large");

    api.approvals().answer(id, Answer.approve("ann").asVerified().withReason("It broke"));
    assertThat(story(id).outcome())
        .isEqualTo("Approved by ann: It broke. No execution is recorded yet.");

    pay();
    CallStory story = story(id);
    assertThat(story.outcome()).isEqualTo("Approved by ann: It broke. Ran and succeeded.");
    assertThat(story.call()).isEqualTo("refund(amount=900)");
    assertThat(story.steps()).extracting(step -> step.place().run()).doesNotHaveDuplicates();
  }

  @Test
  void aRejectedCallIsRejectedOnceHoweverOftenItIsTried() {
    String id = refused();
    refused();
    api.approvals().answer(id, Answer.reject("ann", "Too much"));
    refused();

    assertThat(story(id).steps())
        .extracting(StoryStep::state)
        .containsExactly(CallState.HELD, CallState.REJECTED);
    assertThat(story(id).outcome())
        .isEqualTo("Rejected by ann (unverified): Too much. It never ran.");
  }

  @Test
  void aChoiceAndAFailureAreTold() {
    var why = new Verdict.Hold("manual", null, null);
    String id = api.approvals().hold(REFUND, why, List.of("half", "whole")).id();
    api.approvals().answer(id, Answer.approve("ann").asVerified().withChoice("half"));
    Approvals.Resumer<String, IOException> bank =
        (approval, arguments) -> {
          throw new IOException("bank is down");
        };
    assertThatIOException().isThrownBy(() -> api.approvals().resume(id, bank));

    assertThat(story(id).outcome())
        .startsWith("Approved by ann, who chose half. Ran and failed: ")
        .contains("bank is down");
  }

  @Test
  void anExpiredCallIsNotTakenForAVoidedOne() {
    String expired = refused();
    api.approvals().answer(expired, Answer.approve("ann").asVerified());
    engine.close();
    start(Duration.ofDays(10));
    refused();
    String voided = refused();
    engine.store().halts().halt("bob", true, null);

    assertThat(story(expired).outcome()).isEqualTo("Approved by ann. Expired. It never ran.");
    assertThat(story(voided).state()).isEqualTo(CallState.VOIDED);
    assertThat(story(voided).outcome()).contains("halt");
  }

  @Test
  void theExecutionStillNamesTheAnswerWhenItsRunIsPruned() throws IOException {
    String id = refused();
    api.approvals().answer(id, Answer.approve("ann").asVerified());
    pay();
    Files.delete(file(story(id).answer()));

    assertThat(story(id).outcome()).isEqualTo("Approved by ann. Ran and succeeded.");
  }

  @Test
  void theAnswerStillNamesTheCallWhenTheHoldIsPruned() throws IOException {
    String id = refused();
    api.approvals().answer(id, Answer.reject("ann", null));
    Files.delete(file(story(id).hold()));

    assertThat(story(id).call()).isEqualTo("refund(amount=900)");
    assertThat(file(story(id).answer())).content().contains("\"reject refund(amount=900)\"");
  }

  @Test
  void anAnswerThatWasEditedOrLostItsSealIsInDoubt() throws IOException {
    String id = refused();
    api.approvals().answer(id, Answer.reject("ann", null));
    Path answer = file(story(id).answer());
    String forged = Files.readString(answer).replace("rejected", "approved");

    Files.writeString(answer, forged);
    assertThat(story(id).outcome()).startsWith("Do not rely on this: the chain of run_");
    assertThat(story(id).tone()).isEqualTo(Tone.STOPPED);

    Files.writeString(answer, forged.lines().findFirst().orElseThrow() + "\n");
    assertThat(story(id).warning()).endsWith("has no seal");

    refused();
    assertThat(story(id).state()).isEqualTo(CallState.REJECTED);
    assertThat(story(id).warning()).isNotNull();
  }

  @Test
  void theStoreTellsWhatNoRecordWasFoundFor() {
    String id = refused();
    String holdRun = story(id).hold().place().run();
    StoryLookup lagging =
        new StoryLookup() {
          @Override
          public List<String> runsWith(String key) {
            return List.of(holdRun);
          }

          @Override
          public ApprovalEnding stored(String approvalId) {
            var inbox = engine.store().inbox();
            return new ApprovalEnding(inbox.find(approvalId), inbox.progress(approvalId));
          }
        };
    Supplier<String> outcome = () -> new CallStories(runs(), lagging).ofApproval(id).outcome();
    assertThat(outcome.get()).isEqualTo("No answer is recorded yet.");

    api.approvals().answer(id, Answer.approve("ann").asVerified().withReason("Seen"));
    assertThat(outcome.get()).isEqualTo("Approved by ann: Seen. No execution is recorded yet.");

    engine.close();
    start(Duration.ofDays(10));
    assertThat(outcome.get()).isEqualTo("Approved by ann: Seen. Expired. It never ran.");
  }

  @Test
  void aLookupThatFailsLeavesWhatFollowedUnknown() {
    StoryLookup failing =
        key -> {
          throw new IOException("down");
        };

    assertThat(new CallStories(runs(), failing).ofApproval(refused()).outcome())
        .startsWith("What followed is not known");
  }

  @Test
  void theFirstReleasesRunsTellTheirStories() throws IOException {
    var golden = RunFolder.at(Path.of("../integration-tests/compatibility/golden/0.1/data"));
    var stories = new CallStories(golden, new ScannedStoryLookup(golden));

    assertThat(stories.ofApproval("apr_21cf3c80bd3b215e00af").outcome())
        .isEqualTo("Rejected by lead (unverified): Too much. It never ran.");
    assertThat(stories.ofApproval("apr_21cf3c80bd3b215e00af").answer().call())
        .matches("\\w+\\(…\\)");
    assertThat(stories.ofApproval("apr_71b8a0a51cede0a5ebbf").outcome())
        .isEqualTo("Approved by lead (unverified). No execution is recorded yet.");
    assertThat(stories.ofApproval("apr_8a51cd20fecf4c95c825").call())
        .startsWith("decision.review(proposed=");
  }

  private void start(Duration later) {
    Clock clock = Clock.offset(Clock.systemUTC(), later);
    engine = new Engine(ConfigLoader.parse(CONFIG, home), clock, new Notices(line -> {}));
    api = engine.api(getClass());
  }

  private void pay() {
    try (Run run = api.startRun("refund").conversation("c1")) {
      run.recordDeliberation(Decision.of("make it right", "It broke").withTool("refund"));
      run.call(REFUND, () -> "paid");
    }
  }

  private String refused() {
    return catchThrowableOfType(CallRefusedException.class, this::pay).refusal().approvalId();
  }

  private CallStory story(String id) {
    return new CallStories(runs(), new ScannedStoryLookup(runs())).ofApproval(id);
  }

  private RunFolder runs() {
    return new RunFolder(home.resolve("data/runs"));
  }

  private Path file(StoryStep step) {
    return runs().folder().resolve(step.place().run());
  }
}
