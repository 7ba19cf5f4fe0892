package deliberate.internal.approval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Verdict;
import deliberate.internal.config.ApprovalsConfig;
import deliberate.internal.config.Config;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.event.EventRecorder;
import deliberate.internal.halt.HaltControl;
import deliberate.internal.halt.HaltSwitch;
import deliberate.internal.journal.Journal;
import deliberate.internal.limit.RunTotals;
import deliberate.internal.notice.Notices;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.redaction.Redactor;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.Transaction;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class StateMachineTest {
  /** No journal can be written under a file, so the events leave nothing behind. */
  private static final Config CONFIG = ConfigLoader.parse("", Path.of("pom.xml").toAbsolutePath());

  enum Move {
    CALL,
    APPROVE,
    REJECT,
    PASS_HALF_ITS_LIFE,
    HALT_AND_UNHALT
  }

  @Property(seed = "5", tries = 200)
  void aCallRunsExactlyWhenItHasAFreshUnusedYes(@ForAll @Size(max = 60) List<Move> moves) {
    World world = new World();
    Set<String> used = new HashSet<>();
    Approval yes = null;
    for (Move move : moves) {
      switch (move) {
        case CALL -> {
          AdmissionResult result = world.call(0);
          assertThat(result.admitted()).isEqualTo(yes != null && world.now.isBefore(yes.expires()));
          assertThat(result.admitted() && !used.add(result.approval().id())).isFalse();
          yes = null;
        }
        case APPROVE -> {
          for (Approval pending : world.inbox().pending()) {
            yes = world.inbox().answer(pending.id(), Answer.approve("bob"));
          }
        }
        case REJECT ->
            world
                .inbox()
                .pending()
                .forEach(a -> world.inbox().answer(a.id(), Answer.reject("b", "")));
        case PASS_HALF_ITS_LIFE -> world.now = world.now.plus(Duration.ofHours(12));
        case HALT_AND_UNHALT -> {
          world.halts().halt("ops", false, null);
          world.halts().unhalt("ops", false, null);
          yes = null;
        }
      }
      int open = world.inbox().pending().size() + world.inbox().resumable().size();
      assertThat(open).isLessThanOrEqualTo(1);
      assertThat(world.<Long>transact(ToolsWithOpenApprovals::openApprovals)).isEqualTo(open);
    }
  }

  @Test
  void aHoldPastTheCapIsRefusedUntilOneCloses() {
    World world = new World();
    String id = world.call(0).approval().id();
    world.transact(
        transaction -> {
          ToolsWithOpenApprovals.count(transaction, "another", ApprovalTransaction.MAX_OPEN - 1);
          return true;
        });
    assertThatThrownBy(() -> world.call(1))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("the limit");

    world.inbox().answer(id, Answer.reject("bob", null));

    assertThat(world.call(1).approval().state()).isEqualTo(Approval.State.PENDING);
  }

  @Test
  void quotesMakeAnotherCallUnlessTheToolTakesANumber() {
    StoreKey key = new World().key;
    Map<String, Object> plain = Map.of("parts", List.of(Map.of("amount", 900L)));
    Map<String, Object> quoted = Map.of("parts", List.of(Map.of("amount", "900")));
    String binding = new HeldCall("refund", plain, null, null, null).binding(key);

    assertThat(new HeldCall("refund", quoted, plain, null, null).binding(key)).isEqualTo(binding);
    assertThat(new HeldCall("refund", quoted, null, null, null).binding(key)).isNotEqualTo(binding);
  }

  @Test
  void aDamagedApprovalDoesNotKeepTheOthersFromExpiring() {
    World world = new World();
    List<String> ids =
        LongStream.range(0, 3).mapToObj(n -> world.call(n).approval().id()).sorted().toList();
    world.documents.put(ApprovalTransaction.key(ids.get(0)), "{");
    world.now = world.now.plus(Duration.ofDays(2));

    assertThatThrownBy(world.inbox()::expire).hasMessageContaining(ids.get(0) + " is damaged");

    assertThat(world.list(ApprovalTransaction.PENDING, 3)).containsOnlyKeys(ids.get(0));
  }

  /** A store in memory, and a clock that stands still. */
  private static final class World implements Store {
    final TreeMap<String, String> documents = new TreeMap<>();
    final StoreKey key = new StoreKey(this, "key");
    Instant now = Instant.EPOCH;

    final RedactedWarnings warnings =
        new RedactedWarnings(new Notices(line -> {}), new Redactor(CONFIG.redact()));
    final EventRecorder recorder =
        new EventRecorder(
            new Journal(CONFIG, Clock.systemUTC(), warnings.redactor(), warnings.notices(), null),
            null);

    ApprovalInbox inbox() {
      Clock clock = Clock.fixed(now, ZoneOffset.UTC);
      ApprovalEvents events =
          new ApprovalEvents(this, null, CONFIG.approvals(), recorder, clock, warnings);
      return new ApprovalInbox(
          this, key, clock, events, warnings.redactor(), new ToolsWithOpenApprovals(this));
    }

    HaltControl halts() {
      HaltSwitch view = new HaltSwitch(this, this, null, warnings, System::nanoTime);
      return new HaltControl(
          this, view, inbox()::voidOpen, recorder, warnings.redactor(), Clock.systemUTC());
    }

    AdmissionResult call(long n) {
      var config =
          new ApprovalsConfig(null, Duration.ZERO, Duration.ofHours(24), true, null, null, null);
      return new AdmissionControl(
              this,
              key,
              inbox(),
              new ToolsWithOpenApprovals(this),
              config,
              CONFIG.labels(),
              Clock.fixed(now, ZoneOffset.UTC))
          .admit(
              new AdmissionRequest(
                  new HeldCall("refund", Map.of("n", n), null, null, null),
                  new Verdict.Hold("big", null, null),
                  List.of(),
                  new RunTotals(),
                  null,
                  null,
                  hold ->
                      new Approval.Request(
                          "refund", "{}", "", "", List.of(), null, hold, List.of(), null, null,
                          "run", "dec"),
                  Duration.ZERO));
    }

    @Override
    public String get(String name) {
      return documents.get(name);
    }

    @Override
    public SortedMap<String, String> list(String folder, int limit) {
      SortedMap<String, String> found = new TreeMap<>();
      documents
          .subMap(folder + "/", folder + "0")
          .forEach((name, value) -> found.put(name.substring(folder.length() + 1), value));
      return found;
    }

    @Override
    public void forEach(String folder, BiConsumer<String, String> reader) {
      list(folder, Integer.MAX_VALUE).forEach(reader);
    }

    @Override
    public <T> T transact(Function<Transaction, T> work) {
      Transaction transaction = new Transaction(documents::get);
      T result = work.apply(transaction);
      transaction
          .changes()
          .forEach((name, change) -> documents.compute(name, (k, v) -> change.value()));
      return result;
    }

    @Override
    public void sweep(Instant time) {}

    @Override
    public String location() {
      return "memory";
    }

    @Override
    public void close() {}
  }
}
