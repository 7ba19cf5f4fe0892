package deliberate.internal.masked;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.CallRefusedException;
import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolBody;
import deliberate.api.ToolCall;
import deliberate.internal.contract.FleetContract;
import deliberate.internal.contract.TestFleet.Replica;
import deliberate.internal.limit.LimitCharges;
import deliberate.internal.store.ErasureRequest;
import deliberate.internal.store.Store;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MaskingContractTest extends FleetContract {
  private static final String CARD = "4111 1111 1111 1111";
  private static final String MASKS =
      "results: [{id: hide, mask: {kinds: [card], keys: [name]}, restore_for: [charge.number]}]\n";

  private record Customer(String name, int age, List<Wallet> wallets) {}

  private static final class Wallet {
    final Optional<String> card;

    Wallet(String card) {
      this.card = Optional.of(card);
    }
  }

  private record Account(long card) {}

  @Test
  void aValueIsRestoredOnAnotherReplicaAndAfterARestartAndMaskedAgain() throws IOException {
    String placeholder = look(fleet.start(MASKS), () -> CARD);
    assertThat(placeholder).matches("\\[masked-card-\\w+]");
    assertThat(look(fleet.start(MASKS), () -> CARD)).isEqualTo(placeholder);
    fleet.close();

    assertThat(charge(fleet.start(MASKS), "ann", "chat-1", "number", placeholder))
        .isEqualTo("charged " + placeholder);
    assertThat(fleet.effects).containsExactly(CARD);
    assertThat(records()).contains("\"result\":{\"masked\":{\"card\":1}}").doesNotContain(CARD);
    try (Store store = fleet.openStore()) {
      List<String> stored = new ArrayList<>();
      store.forEach("masked", (name, value) -> stored.add(value));
      assertThat(stored).singleElement().asString().doesNotContain(CARD);
    }
  }

  @Test
  void onlyItsOwnerGetsAValueAndOnlyAsAWholeListedArgument() {
    Replica replica = fleet.start(MASKS);
    String placeholder = look(replica, () -> CARD);

    assertThat(charge(replica, "bob", "chat-1", "number", placeholder))
        .contains("stands for no value");
    assertThat(charge(replica, "ann", "chat-2", "number", placeholder))
        .contains("stands for no value");
    assertThat(fleet.effects).isEmpty();
    charge(replica, "ann", "chat-1", "memo", placeholder);
    charge(replica, "ann", "chat-1", "number", "no. " + placeholder);
    assertThat(fleet.effects).containsExactly(placeholder, "no. " + placeholder);
    try (Run run =
        replica.api.startRun("task").principal(Principal.of("ann")).conversation("chat-2")) {
      assertThat(run.call(ToolCall.of("look", "{}"), () -> CARD)).isNotEqualTo(placeholder);
    }
  }

  @Test
  void rulesJudgeTheValueAndAnApproverSeesItsPlaceholder() throws IOException {
    Replica replica =
        fleet.start(
            MASKS
                + "policy: {rules: [{tool: charge, when: args.number.startsWith('4111'), effect: require_approval}]}");
    try (Run run = replica.api.startRun("with no conversation")) {
      String placeholder = run.call(ToolCall.of("look", "{}"), () -> CARD);
      assertThatThrownBy(
              () -> run.callWith(ToolCall.of("charge", Map.of("number", placeholder)), given -> ""))
          .isInstanceOf(CallRefusedException.class);
    }
    Approval held = replica.approvals.pending().get(0);
    assertThat(held.request().arguments()).contains("[masked-card-");
    replica.approvals.answer(held.id(), Answer.approve("ops"));

    replica.approvals.resume(
        held.id(), (approval, given) -> fleet.effects.add((String) given.get("number")));

    assertThat(fleet.effects).containsExactly(CARD);
    assertThat(records()).doesNotContain(CARD);
  }

  @Test
  void aValueGoesWithItsConversationOrWhenItIsErased() {
    Replica replica = fleet.start(MASKS);
    String placeholder = look(replica, () -> CARD);
    MaskedValues values = replica.engine.store().masked();
    assertThat(values.erase(new ErasureRequest(null, null, "bob", false))).isZero();
    assertThat(values.erase(new ErasureRequest(null, null, "ann", false))).isOne();
    assertThat(charge(replica, "ann", "chat-1", "number", placeholder))
        .contains("stands for no value");

    look(replica, () -> CARD);
    assertThat(charge(replica, "ann", "chat-1", "number", placeholder)).startsWith("charged");
    try (Store store = fleet.openStore()) {
      store.sweep(fleet.instant().plus(LimitCharges.CONVERSATION_LIFE).plusSeconds(60));
    }
    assertThat(charge(replica, "ann", "chat-1", "number", placeholder))
        .contains("stands for no value");
  }

  @Test
  void theApplicationGetsAMaskedCopyOfTheTypeThatItExpects() {
    Replica replica = fleet.start(MASKS);
    String placeholder = look(replica, () -> CARD);
    var own = new Customer("Ann Lee", 40, List.of(new Wallet(CARD)));

    Customer copy = look(replica, () -> own);

    assertThat(copy.name()).startsWith("[masked-field-");
    assertThat(copy.age()).isEqualTo(40);
    assertThat(copy.wallets().get(0).card).hasValue(placeholder);
    assertThat(own.wallets().get(0).card).hasValue(CARD);
    assertThat(look(replica, () -> Stream.of("a", CARD))).containsExactly("a", placeholder);
    assertThat(fleet.warnings).anyMatch(warning -> warning.contains("split over two items"));
    assertThat(look(replica, () -> CompletableFuture.completedFuture(CARD)).join())
        .isEqualTo(placeholder);
    assertThatThrownBy(
            () ->
                look(
                    replica,
                    () -> {
                      throw new IOException("no " + CARD);
                    }))
        .isInstanceOf(IOException.class)
        .hasMessage("no " + placeholder)
        .hasNoCause();
  }

  @Test
  void whatCannotBeReadOrCopiedIsWithheld() {
    Replica replica = fleet.start(MASKS);
    for (Object result :
        List.of(
            new Account(4111111111111111L),
            new ByteArrayInputStream(new byte[0]),
            new FutureTask<>(() -> CARD))) {
      assertThatThrownBy(() -> look(replica, () -> result))
          .hasMessageStartingWith("look did run, but its result is withheld by rule hide")
          .hasMessageNotContaining("4111");
    }
    assertThat(fleet.warnings)
        .anyMatch(warning -> warning.contains("a result of look was withheld"));
  }

  @Test
  void withholdingWinsAndAnEntryThatCannotBeEvaluatedWithholds() {
    Replica replica =
        fleet.start(
            "results: [{mask: card}, {id: few, when: size(result.json) > 1, effect: withhold}]");

    assertThat(look(replica, () -> "[\"" + CARD + "\"]")).startsWith("[\"[masked-card-");
    assertThat(look(replica, () -> "[1, \"" + CARD + "\"]"))
        .isEqualTo("look did run, but its result is withheld by rule few");
    assertThat(look(replica, () -> "not JSON " + CARD))
        .contains("few: it cannot be evaluated")
        .doesNotContain(CARD);
  }

  @Test
  void inObserveModeTheResultPassesAndOnlyTheMatchIsRecorded() throws IOException {
    String result = "{\"name\":\"Ann Lee\"}";

    assertThat(look(fleet.start("mode: observe\n" + MASKS), () -> result)).isSameAs(result);
    assertThat(records())
        .contains("\"result\":{\"masked\":{\"field\":1},\"enforced\":false}")
        .doesNotContain("Ann Lee");
  }

  private static <T, E extends Exception> T look(Replica replica, ToolBody<T, E> tool) throws E {
    try (Run run = replica.api.startRun("task")) {
      return run.principal(Principal.of("ann"))
          .conversation("chat-1")
          .call(ToolCall.of("look", "{}"), tool);
    }
  }

  private String charge(
      Replica replica, String user, String conversation, String argument, String value) {
    try (Run run = replica.api.startRun("task")) {
      return run.principal(Principal.of(user))
          .conversation(conversation)
          .callWith(
              ToolCall.of("charge", Map.of(argument, value)),
              given -> {
                fleet.effects.add((String) given.get(argument));
                return "charged " + given.get(argument);
              });
    } catch (CallRefusedException refused) {
      return refused.getMessage();
    }
  }

  private String records() throws IOException {
    StringBuilder all = new StringBuilder();
    for (Path file : fleet.runFiles()) {
      all.append(Files.readString(file));
    }
    return all.toString();
  }
}
