package deliberate.internal.console.slack;

import static deliberate.internal.console.slack.SlackFixture.CHANNELS;
import static deliberate.internal.console.slack.SlackFixture.SECRET;
import static deliberate.internal.console.slack.SlackFixture.approval;
import static deliberate.internal.console.slack.SlackFixture.click;
import static deliberate.internal.console.slack.SlackFixture.hold;
import static deliberate.internal.console.slack.SlackFixture.send;
import static deliberate.internal.console.slack.SlackFixture.sign;
import static org.assertj.core.api.Assertions.assertThat;

import com.slack.api.model.block.element.ButtonElement;
import deliberate.api.Answer;
import deliberate.api.Approval.State;
import deliberate.api.ToolCall;
import deliberate.internal.console.Console;
import deliberate.internal.console.slack.MockSlack.Message;
import deliberate.internal.engine.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"files", "postgres"})
class SlackButtonsTest {
  @Parameter String store;
  @TempDir Path home;
  private SlackFixture fleet;
  private MockSlack slack;
  private Engine engine;
  private Console console;

  @BeforeEach
  void open() throws IOException {
    fleet = new SlackFixture(home, store);
    slack = fleet.slack;
    engine = fleet.start();
    console = fleet.serve(engine);
  }

  @AfterEach
  void close() {
    fleet.close();
  }

  @Test
  void aClickIsAVerifiedAnswerAndIsAcknowledgedWhileSlacksApiHangs() throws Exception {
    slack.member("U2", "Fin@Shop.test");
    String yes = hold(engine, "refund", 1);
    String no = hold(engine, "mail", 2);
    Message first = fleet.await(yes, "Waiting");
    Message second = fleet.await(no, "Waiting");
    slack.stall = new CountDownLatch(1);

    assertThat(fleet.send(console, click("U2", first, "approve", yes))).isEqualTo(200);
    assertThat(approval(engine, yes).state()).isEqualTo(State.PENDING);
    slack.stall.countDown();
    assertThat(fleet.send(console, click("UFIN1", second, "reject", no))).isEqualTo(200);

    assertThat(fleet.await(yes, "Approved by: fin").buttons()).isEmpty();
    fleet.await(no, "Rejected by: fin");
    assertThat(approval(engine, yes).answer()).isEqualTo(Answer.approve("fin").asVerified());
    assertThat(refusal("UFIN1", second, "approve", no)).contains("was rejected by fin");
  }

  @Test
  void onlyARequestThatSlackSignedJustNowIsTakenAndOnlyOnceAmongConsoles() throws Exception {
    String id = hold(engine, "refund", 1);
    Message message = fleet.await(id, "Waiting");
    String form = click("UFIN1", message, "approve", id);
    long seconds = fleet.instant().getEpochSecond();
    String now = Long.toString(seconds);

    assertThat(send(console, form, "", "")).isEqualTo(403);
    assertThat(send(console, form, now, sign("another", now, form))).isEqualTo(403);
    assertThat(send(console, form + "&a", now, sign(SECRET, now, form))).isEqualTo(403);
    for (String time : List.of("" + (seconds - 301), "" + (seconds + 900))) {
      assertThat(send(console, form, time, sign(SECRET, time, form))).isEqualTo(403);
      assertThat(send(console, form, now, sign(SECRET, time, form))).isEqualTo(403);
    }
    assertThat(fleet.send(console, "payload=%7B")).isEqualTo(400);
    assertThat(fleet.send(console, click("UFIN1", message, "other", id))).isEqualTo(200);
    String unsigned = fleet.section(CHANNELS).replace("signing_secret: " + SECRET, "");
    assertThat(fleet.send(fleet.serve(fleet.start(unsigned)), form)).isEqualTo(403);
    assertThat(fleet.send(fleet.serve(fleet.start("")), form)).isEqualTo(404);

    slack.member("U2", "fin@shop.test").setEmailConfirmed(false);
    String early = click("U2", message, "approve", id);
    assertThat(send(console, early, now, sign(SECRET, now, early))).isEqualTo(200);
    fleet.await(() -> !slack.notes.isEmpty());
    slack.member("U2", "fin@shop.test");
    for (Console any : List.of(console, fleet.serve(fleet.start()))) {
      assertThat(send(any, early, now, sign(SECRET, now, early))).isEqualTo(409);
    }

    assertThat(approval(engine, id).state()).isEqualTo(State.PENDING);
    assertThat(fleet.warnings)
        .anyMatch(line -> line.contains("signature is wrong"))
        .anyMatch(line -> line.contains("check the clock"))
        .anyMatch(line -> line.contains("has no approvals.slack.signing_secret"));
  }

  @Test
  void aMemberAnswersUnderTheSameRulesAsOnTheConsolesPages() throws Exception {
    slack.member("UOPS", "ops@shop.test");
    slack.member("UNEW", "new@shop.test");
    slack.member("UOUTSIDE", "fin@shop.test").setTeamId("T2");
    slack.member("ULEFT", "fin@shop.test").setDeleted(true);
    String id = hold(engine, "refund", 1);
    Message message = fleet.await(id, "Waiting");

    assertThat(refusal("UOPS", message, "approve", id)).contains("assigned to @finance");
    assertThat(refusal("UEYE1", message, "reject", id)).contains("viewer");
    for (String stranger : List.of("UNEW", "UOUTSIDE", "ULEFT", "UGONE1")) {
      assertThat(refusal(stranger, message, "approve", id)).contains("does not know you");
    }
    assertThat(refusal("UUNKNOWN", message, "approve", id)).contains("could not take");
    for (String spelling : List.of("FIN", "fin@shop.test", "UFIN1")) {
      String own = hold(engine, spelling, ToolCall.of("refund", "{}"), "asked");
      assertThat(refusal("UFIN1", message, "approve", own)).contains("someone else must approve");
    }
    assertThat(engine.store().inbox().pending()).hasSize(4);
  }

  @Test
  void aCallThatIsTooLongToShowWholeCanOnlyBeRejectedFromSlack() throws Exception {
    for (String unit : List.of("<", "\"", "é", "😀", "\u202e")) {
      String text = unit.repeat(5_000);
      String id = hold(engine, text, ToolCall.of("mail", Map.of("body", text)), text);
      Message message = fleet.await(id, "too long to show");

      assertThat(message.text()).contains("(cut short)");
      assertThat(message.buttons()).map(ButtonElement::getActionId).containsExactly("reject");
      assertThat(refusal("UFIN1", message, "approve", id)).contains("approve it in the console");
      assertThat(approval(engine, id).state()).isEqualTo(State.PENDING);
    }
  }

  @Test
  void aPostWhoseAnswerWasLostIsRepeatedSayingSoAndAClickOnEitherSettlesBoth() throws Exception {
    slack.faults.add("lost");
    String id = hold(engine, "refund", 1);
    fleet.await(id, "may be here twice");

    fleet.send(console, click("UFIN1", slack.messages.get(0), "approve", id));

    fleet.await(() -> slack.messages.stream().allMatch(one -> one.text().contains("Approved by")));
    assertThat(slack.messages).hasSize(2);
  }

  /** What the member alone is told after this click. */
  private String refusal(String member, Message message, String button, String id)
      throws Exception {
    slack.notes.clear();
    assertThat(fleet.send(console, click(member, message, button, id))).isEqualTo(200);
    fleet.await(() -> !slack.notes.isEmpty());
    assertThat(slack.notes.get(0)).startsWith(member + ": ");
    return slack.notes.get(0);
  }
}
