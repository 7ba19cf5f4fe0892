package deliberate.internal.approval;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Approval.State;
import deliberate.api.Principal;
import deliberate.internal.approval.ApprovalProgress.VoidCause;
import deliberate.internal.halt.HaltScope;
import deliberate.internal.redaction.Redaction;
import deliberate.internal.redaction.Redactor;
import deliberate.internal.store.ErasureRequest;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.StoredFields;
import deliberate.internal.store.Transaction;
import deliberate.internal.text.CallName;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What people do with approvals: look at them, and answer them. */
public final class ApprovalInbox {
  private static final Pattern ID = Pattern.compile("apr_[0-9a-f]{20}");

  private final Store store;
  private final Clock clock;
  private final StoreKey key;
  private final ApprovalEvents events;
  private final Redactor redactor;
  private final ToolsWithOpenApprovals openTools;

  public ApprovalInbox(
      Store store,
      StoreKey key,
      Clock clock,
      ApprovalEvents events,
      Redactor redactor,
      ToolsWithOpenApprovals openTools) {
    this.store = store;
    this.key = key;
    this.clock = clock;
    this.events = events;
    this.redactor = redactor;
    this.openTools = openTools;
  }

  /** Those that wait for an answer, oldest first. */
  public List<Approval> pending() {
    return readPending().toList();
  }

  /** The same, each read only when the stream comes to it. */
  public Stream<Approval> readPending() {
    return open(ApprovalTransaction.PENDING)
        .map(StoredApproval::approval)
        .filter(approval -> approval.state() == State.PENDING);
  }

  /** The same, without their calls. */
  public List<OpenApproval> listPending() {
    Instant now = clock.instant();
    return list(ApprovalTransaction.PENDING).stream()
        .filter(open -> now.isBefore(open.expires()))
        .toList();
  }

  /** The ids of {@link #pending}, in no set order, without reading each approval. */
  public List<String> pendingIds() {
    return ids(ApprovalTransaction.PENDING, clock.instant()::isBefore);
  }

  /** The same for those that are approved, and whose call has not started. */
  public List<String> approvedIds() {
    return ids(ApprovalTransaction.APPROVED, clock.instant()::isBefore);
  }

  public HoldOrigin origin(String id) {
    StoredApproval held = held(id);
    return held == null ? HoldOrigin.UNKNOWN : held.origin();
  }

  public ApprovalProgress progress(String id) {
    StoredApproval held = held(id);
    return held == null ? ApprovalProgress.NONE : held.progress();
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
    return answer(id, given, List.of(PersonName.of(given.by())));
  }

  /** The same, from someone who is known by all of these names. */
  Approval answer(String id, Answer given, List<PersonName> names) {
    StoredApproval seen = held(id);
    if (seen == null) {
      throw unknown(id);
    }
    checkMayGive(seen.approval(), given, names);
    String reason = given.reason();
    Answer answer = given.withReason(reason == null ? null : redactor.begin().text(reason));
    record Answered(StoredApproval held, boolean taken) {}
    Answered answered =
        change(
            approvals -> {
              StoredApproval held = approvals.find(seen.id());
              if (held == null) {
                throw unknown(id);
              }
              if (held.state() != State.PENDING) {
                return new Answered(held, false);
              }
              State state = answer.approved() ? State.APPROVED : State.REJECTED;
              return new Answered(approvals.move(held, state, answer), true);
            });
    StoredApproval now = answered.held();
    if (!answered.taken()) {
      throw new AnswerRefusedException(
          ApprovalMessages.standing(now.approval(), now.progress())
              + "; this answer changed nothing");
    }
    return now.approval();
  }

  /** Closes the open approvals that a halt covers: all of them only while all calls are halted. */
  public void voidOpen(HaltScope halt, DoubleConsumer progress) {
    closeOpen(
        Instant.MAX, halt.isAll() ? this::closeIfDue : id -> voidIfCovered(id, halt), progress);
  }

  /** Closes the approvals whose time has passed, which erases their arguments. */
  public void expire() {
    closeOpen(clock.instant(), this::closeIfDue, done -> {});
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
      ids.forEach(id -> change(approvals -> approvals.erase(id)));
    }
    return ids.size();
  }

  /** The approved calls that have not started and that no caller is waiting for. */
  public List<Approval> resumable() {
    Instant now = clock.instant();
    return open(ApprovalTransaction.APPROVED)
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
        ? this.<@Nullable StoredApproval>change(approvals -> approvals.find(id))
        : held;
  }

  /** Queues the webhook's events, in the transaction that caused them. */
  void announce(Transaction transaction, List<StoredApproval> changed) {
    for (StoredApproval held : changed) {
      events.queue(transaction, held.approval());
    }
  }

  /** Writes the journal's lines, once the transaction has committed. */
  void record(List<StoredApproval> changed) {
    for (StoredApproval held : changed) {
      if (held.state() == State.PENDING) {
        // So that this process knows of its own hold at once.
        openTools.refresh();
      }
      events.record(held.approval(), held.progress());
    }
  }

  <T extends @Nullable Object> T change(Function<ApprovalTransaction, T> work) {
    record Done<T extends @Nullable Object>(T result, List<StoredApproval> changed) {}
    Done<T> done =
        store.transact(
            transaction -> {
              ApprovalTransaction approvals = new ApprovalTransaction(transaction, clock.instant());
              T result = work.apply(approvals);
              announce(transaction, approvals.changed());
              return new Done<>(result, approvals.changed());
            });
    record(done.changed());
    return done.result();
  }

  private void closeOpen(Instant expiringBy, Consumer<String> close, DoubleConsumer progress) {
    List<String> due = new ArrayList<>();
    for (String folder : List.of(ApprovalTransaction.PENDING, ApprovalTransaction.APPROVED)) {
      due.addAll(ids(folder, expires -> !expires.isAfter(expiringBy)));
    }
    AtomicInteger done = new AtomicInteger();
    StoreException.Damaged.passing(
        due,
        id -> {
          close.accept(id);
          progress.accept((double) done.incrementAndGet() / due.size());
        });
  }

  private void closeIfDue(String id) {
    change(approvals -> approvals.find(id) != null);
  }

  private void voidIfCovered(String id, HaltScope halt) {
    StoredApproval seen = held(id);
    if (seen != null
        && halt.coversService(seen.origin().labels().get("service"))
        && halt.covers(
            seen.tool(), null, halt.principal() == null ? null : requester(seen.approval()))) {
      this.<@Nullable StoredApproval>change(
          approvals -> {
            StoredApproval now = approvals.find(id);
            return now != null && now.isOpen() ? approvals.cancel(now, VoidCause.HALT) : now;
          });
    }
  }

  private List<String> ids(String folder, Predicate<Instant> byExpiry) {
    return entries(folder)
        .filter(entry -> byExpiry.test(entry.getValue().time("expires")))
        .map(Map.Entry::getKey)
        .toList();
  }

  private Stream<Map.Entry<String, StoredFields>> entries(String folder) {
    return store.list(folder, ApprovalTransaction.MAX_OPEN).entrySet().stream()
        .map(
            entry ->
                Map.entry(
                    entry.getKey(),
                    StoredFields.parse(folder + "/" + entry.getKey(), entry.getValue())));
  }

  private List<OpenApproval> list(String folder) {
    return entries(folder)
        .flatMap(entry -> Stream.ofNullable(describe(entry.getKey(), entry.getValue())))
        .sorted(Comparator.comparing(OpenApproval::created))
        .toList();
  }

  private @Nullable OpenApproval describe(String id, StoredFields entry) {
    OpenApproval listed = OpenApproval.parse(id, entry);
    String place = ApprovalTransaction.key(id);
    String stored = listed == null ? store.get(place) : null;
    return stored == null ? listed : OpenApproval.of(StoredApproval.parse(place, stored), stored);
  }

  private Stream<StoredApproval> open(String folder) {
    return list(folder).stream().flatMap(open -> Stream.ofNullable(held(open.id())));
  }

  /** Whether the call was made for someone who may go by one of these names. */
  boolean isFor(Approval approval, List<PersonName> names) {
    String requester = requester(approval);
    return requester != null && names.stream().anyMatch(PersonName.of(requester)::mayBe);
  }

  /** The key is needed only if redaction has hidden the name, so most answers can do without it. */
  private @Nullable String requester(Approval approval) {
    Principal shown = approval.request().principal();
    if (shown == null || shown.id() == null || !shown.id().contains(Redaction.MARK)) {
      return shown == null ? null : shown.id();
    }
    StoredApproval held = held(approval.id());
    HeldCall call = held == null ? null : held.call(key);
    return call == null || call.principal() == null ? null : call.principal().id();
  }

  private void checkMayGive(Approval approval, Answer answer, List<PersonName> names) {
    if (answer.approved() && isFor(approval, names)) {
      throw new AnswerRefusedException(
          "%s is who the call is for, so someone else must approve %s"
              .formatted(answer.by(), CallName.of(approval)));
    }
    List<String> choices = approval.request().choices();
    if (answer.choice() != null && !choices.contains(answer.choice())) {
      throw new AnswerRefusedException(
          choices.isEmpty()
              ? CallName.of(approval) + " offers no choices; approve or reject it"
              : "\"" + answer.choice() + "\" is not one of " + String.join(", ", choices));
    }
  }

  private static AnswerRefusedException unknown(String id) {
    return new AnswerRefusedException("there is no approval " + id + " in this store");
  }
}
