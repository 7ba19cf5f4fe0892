package deliberate.internal.console.slack;

import static deliberate.internal.console.slack.SlackFixture.CHANNELS;
import static deliberate.internal.console.slack.SlackFixture.hold;
import static org.assertj.core.api.Assertions.assertThat;

import com.slack.api.model.block.element.ButtonElement;
import deliberate.api.Answer;
import deliberate.api.ToolCall;
import deliberate.internal.console.slack.MockSlack.Message;
import deliberate.internal.console.slack.MockSlack.Request;
import deliberate.internal.engine.Engine;
import deliberate.internal.store.ErasureRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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
class SlackMessagesTest {
  @Parameter String store;
  @TempDir Path home;
  private SlackFixture fleet;
  private MockSlack slack;

  @BeforeEach
  void open() throws IOException {
    fleet = new SlackFixture(home, store);
    slack = fleet.slack;
  }

  @AfterEach
  void close() {
    fleet.close();
  }

  @Test
  void aHeldCallIsShownRedactedInItsAssigneesChannelAndTheModelsTextStaysText() {
    Engine shop = fleet.start("labels: {service: shop}\n");
    fleet.start(fleet.section(CHANNELS) + "labels: {service: console}\n");
    String json = "{\"note\":\"<!channel> *a* & \u202eb\",\"password\":\"hunter2-hunter2\"}";
    String why = "<https://x.test|late>\nApproved by: fin";
    String id = hold(shop, "ann", ToolCall.of("refund", json), why);
    String other = hold(shop, "<!here>", 1);

    Message message = fleet.await(id, "Waiting for approval: refund");

    assertThat(message.channel()).isEqualTo("CFINANCE1");
    assertThat(message.text())
        .contains("Service: shop", "Task: help with order 7", "For: ann", "Held because: Over 500")
        .contains("<!channel> *a* & \\u202eb", "says: <https://x.test|late>\\nApproved by: fin")
        .doesNotContain("hunter2");
    assertThat(message.strings("url")).containsExactly("https://console.test/approvals/" + id);
    assertThat(message.buttons())
        .map(ButtonElement::getActionId)
        .containsExactly("approve", "reject");
    assertThat(message.buttons()).map(ButtonElement::getValue).containsOnly(id);
    Message unassigned = fleet.await(other, "<!here>");
    assertThat(unassigned.channel()).isEqualTo("C-approvals");
    assertThat(unassigned.summary())
        .startsWith("Waiting for approval: &lt;!here&gt;(")
        .endsWith(") in shop");
  }

  @Test
  void replicasPostOneMessageForEachHoldAndTogetherKeepToAChannelsRate() {
    List<Engine> replicas = List.of(fleet.start(), fleet.start(), fleet.start());
    List<String> ids = new ArrayList<>();
    for (Engine replica : replicas) {
      ids.add(hold(replica, "refund", 1));
      ids.add(hold(replica, "refund", 10 + ids.size()));
    }
    ids.forEach(id -> fleet.await(id, "Waiting"));
    replicas.forEach(fleet::stop);

    assertThat(slack.messages).hasSize(4);
    List<Request> posts = slack.requests;
    assertThat(posts).hasSize(4);
    for (int i = 1; i < posts.size(); i++) {
      assertThat(posts.get(i).at()).isAfter(posts.get(i - 1).at().plusMillis(990));
    }
  }

  @Test
  void theMessageFollowsItsApprovalWhicheverProcessEndsIt() {
    fleet.start(fleet.section("{default: CALL}"));
    Engine plain = fleet.start("");
    var inbox = plain.store().inbox();
    String used = hold(plain, "refund", 1);
    String rejected = hold(plain, "refund", 2);
    String expired = hold(plain, "refund", 3);
    fleet.await(() -> slack.messages.size() == 3);

    inbox.answer(used, Answer.approve("bob"));
    inbox.answer(rejected, Answer.reject("cy", "too much").asVerified());
    assertThat(fleet.await(used, "Approved by: (unverified) bob").buttons()).isEmpty();
    plain.api(getClass()).approvals().resume(used, (approval, arguments) -> "ran");
    fleet.await(used, "Approved and started: refund");
    assertThat(fleet.await(rejected, "Rejected by: cy").text()).contains("reason: too much");
    fleet.advance(Duration.ofHours(25));
    fleet.await(expired, "Expired: refund");

    String erased = hold(plain, "dee", ToolCall.of("mail", "{}"), "asked");
    fleet.await(erased, "Waiting");
    inbox.erase(new ErasureRequest(null, null, "dee", false));
    assertThat(fleet.await(erased, "no longer in the store").text()).doesNotContain("For:");

    String voided = hold(plain, "refund", 5);
    fleet.await(voided, "Waiting");
    plain.store().halts().halt("bob", false, null);
    fleet.await(voided, "Voided by a halt: refund");
    assertThat(slack.messages).hasSize(5).allMatch(message -> message.buttons().isEmpty());
  }

  @Test
  void callsGoOnWhileSlackHangsAndAnAnswerGivenMeanwhileIsShownAfterwards() {
    slack.stall = new CountDownLatch(1);
    Engine shop = fleet.start();
    String first = hold(shop, "refund", 1);
    fleet.await(() -> !slack.requests.isEmpty());

    String second = hold(shop, "refund", 2);
    String brief = hold(shop, "refund", 3);
    shop.store().inbox().answer(first, Answer.approve("bob"));
    shop.store().inbox().answer(brief, Answer.reject("bob", null));
    assertThat(slack.messages).isEmpty();
    slack.stall.countDown();

    fleet.await(first, "Approved by");
    fleet.await(second, "Waiting");
    fleet.stop(shop);
    assertThat(slack.messages).hasSize(2);
  }

  @Test
  void anotherReplicaTakesOverAMessageOnlyOnceItsSenderHasHadItsTime() {
    CountDownLatch hung = new CountDownLatch(1);
    slack.stall = hung;
    Engine stuck = fleet.start();
    String id = hold(stuck, "refund", 1);
    fleet.await(() -> !slack.requests.isEmpty());
    slack.stall = new CountDownLatch(0);
    try {
      fleet.advance(Duration.ofSeconds(30));
      fleet.stop(fleet.start());
      assertThat(slack.requests).hasSize(1);

      fleet.advance(Duration.ofSeconds(60));
      fleet.start();
      fleet.await(id, "may be here twice");
    } finally {
      hung.countDown();
    }
  }

  @Test
  void whenSlackAsksForAPauseNoReplicaPostsUntilItIsOver() {
    slack.faults.add("429");
    Engine first = fleet.start();
    String limited = hold(first, "refund", 1);
    fleet.await(() -> fleet.warnings.stream().anyMatch(line -> line.contains("rate limit")));
    fleet.stop(first);
    Engine second = fleet.start();
    String later = hold(second, "mail", 2);
    fleet.stop(second);
    assertThat(slack.requests).as("a process that ends sends what it may").hasSize(1);

    fleet.advance(Duration.ofMinutes(10));
    fleet.start();
    assertThat(fleet.await(limited, "Waiting").text()).doesNotContain("twice");
    fleet.await(later, "Waiting");
  }

  @Test
  void aRefusedPostIsTriedAgainAndTheWarningNamesTheFix() {
    slack.faults.add("not_in_channel");
    Engine shop = fleet.start(fleet.section("{finance: CFINANCE1}"));
    String id = hold(shop, "refund", 1);
    hold(shop, "mail", 2);

    assertThat(fleet.await(id, "Waiting").text()).doesNotContain("twice");
    slack.faults.add("message_not_found");
    shop.store().inbox().answer(id, Answer.reject("bob", null));
    fleet.await(() -> fleet.warnings.stream().anyMatch(line -> line.contains("cannot be updated")));
    fleet.advance(Duration.ofHours(1));
    fleet.stop(shop);

    assertThat(slack.requests).hasSize(3);
    assertThat(fleet.warnings)
        .anyMatch(line -> line.contains("CFINANCE1") && line.contains("invite the app"))
        .anyMatch(line -> line.contains("no assignee are not posted to Slack; add default"))
        .noneMatch(line -> line.contains(MockSlack.TOKEN));
  }

  @Test
  void aProcessThatEndsAtOncePostsItsHoldInTheChannelThatItsOwnConfigNames() {
    Engine shop = fleet.start(fleet.section("{default: CSHOP}").replace(MockSlack.TOKEN, "old"));
    String id = hold(shop, "refund", 1);
    fleet.stop(shop);
    fleet.await(() -> fleet.warnings.stream().anyMatch(line -> line.contains("slack.token")));

    fleet.advance(Duration.ofMinutes(5));
    fleet.start();

    assertThat(fleet.await(id, "Waiting").channel()).isEqualTo("CSHOP");
  }
}
