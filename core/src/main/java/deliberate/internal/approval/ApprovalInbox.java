package deliberate.internal.approval;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Approval.State;
import deliberate.api.Principal;
import deliberate.internal.config.ConsoleConfig;
import deliberate.internal.redaction.Redaction;
import deliberate.internal.store.CachedDocument;
import deliberate.internal.store.ErasureRequest;
import deliberate.internal.store.HaltSwitch;
import deliberate.internal.store.HaltSwitch.Halt;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.StoredFields;
import deliberate.internal.store.Transaction;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What people do with approvals: look, answer, halt. */
public final class ApprovalInbox {
  private static final Pattern ID = Pattern.compile("apr_[0-9a-f]{20}");
  private static final String SYSTEM = "deliberate";

  private final Store store;
  private final Clock clock;
  private final @Nullable WebhookOutbox outbox;
  private final StoreKey key;
  private final Shared.Reporter reporter;
  private final List<CachedDocument> watches;

  /**
   * @param watches refreshed after a hold or a halt, so that this process knows of it at once
   */
  ApprovalInbox(
      Store store,
      StoreKey key,
      Clock clock,
      @Nullable WebhookOutbox outbox,
      Shared.Reporter reporter,
      List<CachedDocument> watches) {
    this.watches = watches;
    this.store = store;
    this.clock = clock;
    this.outbox = outbox;
    this.key = key;
    this.reporter = reporter;
  }

  /** Those that wait for an answer, oldest first. */
  public List<Approval> pending() {
    return open(ApprovalTransaction.PENDING).stream()
        .map(StoredApproval::approval)
        .filter(approval -> approval.state() == State.PENDING)
        .toList();
  }

  /** The ids of {@link #pending}, in no set order, without reading each approval. */
  public List<String> pendingIds() {
    return ids(ApprovalTransaction.PENDING, clock.instant()::isBefore);
  }

  public @Nullable Approval find(String id) {
    StoredApproval held = held(id);
    return held == null ? null : held.approval();
  }

  /** Whether the process that made this approval had {@code approvals.cli} off. */
  public boolean isKeptFromCli(String id) {
    StoredApproval held = held(id);
    return held != null && !held.cli();
  }

  /**
   * Gives the one answer that an approval takes.
   *
   * @throws AnswerRefusedException if it is unknown, no longer pending, or not theirs to give
   */
  public Approval answer(String id, Answer given) {
    StoredApproval seen = held(id);
    if (seen == null) {
      throw unknown(id);
    }
    checkMayGive(seen, given);
    Answer answer = given.withReason(redacted(given.reason()));
    record Attempt(Approval approval, boolean taken) {}
    Attempt attempt =
        change(
            ledger -> {
              StoredApproval held = ledger.find(seen.id());
              if (held == null) {
                throw unknown(id);
              }
              if (held.state() != State.PENDING) {
                return new Attempt(held.approval(), false);
              }
              State state = answer.approved() ? State.APPROVED : State.REJECTED;
              return new Attempt(ledger.move(held, state, answer).approval(), true);
            });
    if (!attempt.taken()) {
      throw new AnswerRefusedException(
          ApprovalMessages.standing(attempt.approval()) + "; this answer changed nothing");
    }
    return attempt.approval();
  }

  /**
   * Whether a signed-in user may answer. An assignee that names one of the users or groups keeps
   * the answer to them; any other is only a hint.
   */
  public static boolean mayAnswer(ConsoleConfig.User user, Approval approval, ConsoleConfig all) {
    String assignee = approval.request().hold().assignee();
    return user.role() == ConsoleConfig.Role.APPROVER
        && (assignee == null
            || isNamed(user, assignee)
            || all.users().stream().noneMatch(other -> isNamed(other, assignee)));
  }

  public @Nullable Halt halted() {
    return Halt.parse(store.get(HaltSwitch.KEY));
  }

  /** Turns the switch on and voids the open approvals. Returns false if it was on already. */
  public boolean halt(String by, boolean verified, @Nullable String reason) {
    boolean turned = turn(new Halt(by, clock.instant(), redacted(reason)));
    if (turned) {
      reporter.record(new OperatorEvent("halt", by, verified, reason, null));
    }
    closeOpen(Instant.MAX);
    return turned;
  }

  /** Turns the switch off. Returns false if it was off already. */
  public boolean unhalt(String by, boolean verified, @Nullable String reason) {
    if (halted() == null) {
      return false;
    }
    // The process that halted may have died before it had voided them all.
    closeOpen(Instant.MAX);
    boolean turned = turn(null);
    if (turned) {
      reporter.record(new OperatorEvent("unhalt", by, verified, reason, null));
    }
    return turned;
  }

  /** Closes the approvals whose time has passed, which erases their arguments. */
  public void expire() {
    closeOpen(clock.instant());
  }

  /** Erases the approvals that are asked for, and returns how many. An open one never runs. */
  public long erase(ErasureRequest erasure) {
    List<String> ids = new ArrayList<>();
    store.forEach(
        ApprovalTransaction.ALL,
        (id, stored) -> {
          StoredApproval held = StoredApproval.parse(ApprovalTransaction.key(id), stored);
          Approval approval = held.approval();
          Approval.Request request = approval.request();
          // A rejection stands until the approval's expiry time.
          boolean inForce =
              held.state() != State.USED && clock.instant().isBefore(approval.expires());
          if (erasure.takes(
              approval.created(), inForce, request.conversation(), request.principal())) {
            ids.add(id);
          }
        });
    if (!erasure.dryRun()) {
      for (String id : ids) {
        change(
            ledger -> {
              ledger.erase(id);
              return true;
            });
      }
    }
    return ids.size();
  }

  /** Announces how an approved call ended. */
  public void executed(Approval approval, String outcome) {
    WebhookOutbox queue = outbox;
    if (queue != null) {
      try {
        store.transact(
            transaction -> {
              queue.add(transaction, "executed", approval, outcome);
              return true;
            });
      } catch (StoreException e) {
        reporter.accept("an approval.executed event was lost: " + e.getMessage());
      }
    }
  }

  /** The approved calls that have not started and that no caller is waiting for. */
  public List<Approval> resumable() {
    Instant now = clock.instant();
    return open(ApprovalTransaction.APPROVED).stream()
        .filter(held -> held.state() == State.APPROVED && !held.waitedUntil().isAfter(now))
        .map(StoredApproval::approval)
        .toList();
  }

  @Nullable StoredApproval held(String typed) {
    String id = typed.strip().toLowerCase(Locale.ROOT);
    String stored = ID.matcher(id).matches() ? store.get(ApprovalTransaction.key(id)) : null;
    if (stored == null) {
      return null;
    }
    StoredApproval held = StoredApproval.parse(ApprovalTransaction.key(id), stored);
    return held.isOpen() && !clock.instant().isBefore(held.approval().expires())
        ? this.<@Nullable StoredApproval>change(ledger -> ledger.find(id))
        : held;
  }

  /** Queues the webhook's events, in the transaction that caused them. */
  void announce(Transaction transaction, List<Approval> changed) {
    if (outbox != null) {
      for (Approval approval : changed) {
        outbox.add(transaction, approval);
      }
    }
  }

  /** Writes the journal's lines, once the transaction has committed. */
  void record(List<Approval> changed) {
    for (Approval approval : changed) {
      Answer answer = approval.answer();
      State state = approval.state();
      if (state == State.PENDING) {
        watches.forEach(CachedDocument::refresh);
      } else if (state == State.EXPIRED || state == State.VOIDED) {
        String action = state == State.EXPIRED ? "expire" : "void";
        reporter.record(
            new OperatorEvent(action, SYSTEM, true, ApprovalMessages.standing(approval), approval));
      } else if (answer != null && state != State.USED) {
        String action = answer.approved() ? "approve" : "reject";
        reporter.record(
            new OperatorEvent(action, answer.by(), answer.verified(), answer.reason(), approval));
      }
    }
  }

  <T extends @Nullable Object> T change(Function<ApprovalTransaction, T> work) {
    record Done<T extends @Nullable Object>(T result, List<Approval> changed) {}
    Done<T> done =
        store.transact(
            transaction -> {
              ApprovalTransaction ledger = new ApprovalTransaction(transaction, clock.instant());
              T result = work.apply(ledger);
              announce(transaction, ledger.changed());
              return new Done<>(result, ledger.changed());
            });
    record(done.changed());
    return done.result();
  }

  private boolean turn(@Nullable Halt halt) {
    boolean turned =
        change(
            ledger -> {
              boolean differs = (ledger.halt() == null) != (halt == null);
              if (differs) {
                ledger.setHalt(halt);
              }
              return differs;
            });
    watches.forEach(CachedDocument::refresh);
    return turned;
  }

  private void closeOpen(Instant expiringBy) {
    List<String> due = new ArrayList<>();
    for (String folder : List.of(ApprovalTransaction.PENDING, ApprovalTransaction.APPROVED)) {
      due.addAll(ids(folder, expires -> !expires.isAfter(expiringBy)));
    }
    StoreException.Damaged.passing(due, id -> change(ledger -> ledger.find(id) != null));
  }

  private List<String> ids(String folder, Predicate<Instant> byExpiry) {
    return store.list(folder, ApprovalTransaction.MAX_OPEN).entrySet().stream()
        .filter(
            entry ->
                byExpiry.test(
                    StoredFields.parse(folder + "/" + entry.getKey(), entry.getValue())
                        .time("expires")))
        .map(Map.Entry::getKey)
        .toList();
  }

  private List<StoredApproval> open(String folder) {
    List<StoredApproval> found = new ArrayList<>();
    for (String id : store.list(folder, ApprovalTransaction.MAX_OPEN).keySet()) {
      StoredApproval held = held(id);
      if (held != null) {
        found.add(held);
      }
    }
    found.sort(Comparator.comparing(held -> held.approval().created()));
    return found;
  }

  private @Nullable String redacted(@Nullable String text) {
    return text == null ? null : reporter.redact(text);
  }

  /** The key is needed only if redaction has hidden the name, so most answers can do without it. */
  private @Nullable String requester(StoredApproval held) {
    Principal shown = held.approval().request().principal();
    if (shown == null || shown.id() == null || !shown.id().contains(Redaction.MARK)) {
      return shown == null ? null : shown.id();
    }
    HeldCall call = held.call(key);
    return call == null || call.principal() == null ? null : call.principal().id();
  }

  private void checkMayGive(StoredApproval held, Answer answer) {
    Approval approval = held.approval();
    String requesterId = requester(held);
    if (answer.approved() && requesterId != null && isSameName(requesterId, answer.by())) {
      throw new AnswerRefusedException(
          answer.by() + " is who the call is for, so someone else must approve it");
    }
    List<String> choices = approval.request().choices();
    if (answer.choice() != null && !choices.contains(answer.choice())) {
      throw new AnswerRefusedException(
          choices.isEmpty()
              ? approval.id() + " offers no choices; approve or reject it"
              : "\"" + answer.choice() + "\" is not one of " + String.join(", ", choices));
    }
  }

  private static AnswerRefusedException unknown(String id) {
    return new AnswerRefusedException("there is no approval " + id + " in this store");
  }

  private static boolean isNamed(ConsoleConfig.User user, String assignee) {
    return isSameName(user.name(), assignee)
        || user.groups().stream().anyMatch(group -> isSameName(group, assignee));
  }

  private static boolean isSameName(String one, String other) {
    return bare(one).equalsIgnoreCase(bare(other));
  }

  private static String bare(String name) {
    String stripped = name.strip();
    return stripped.startsWith("@") ? stripped.substring(1) : stripped;
  }
}
