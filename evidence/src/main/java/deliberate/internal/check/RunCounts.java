package deliberate.internal.check;

import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.text.JsonFields;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The counts of one run, or of many added together. */
public final class RunCounts {
  /** What is counted, by name. */
  public enum Topic {
    STATUS,
    TOOL,
    SERVER_NAME,
    SOURCE,
    /** Rules that decided, or matched on trial. */
    RULE,
    RULE_ERROR,
    VIOLATION,
    /** What stopped each blocked fork: a rule's id or a kind of refusal. */
    STOPPED_BY,
    APPROVAL_STATE,
    WEAKNESS,
    POLICY_DIGEST,
    COMMIT,
    BRANCH,
    FRAMEWORK,
    /** Tools that ran without passing the gate. */
    UNGUARDED,
    PRINCIPAL,
    CONVERSATION,
    EVENT
  }

  private static final CaptureWeakness[] WEAKNESSES = CaptureWeakness.values();

  private final Map<Topic, NameCounts> counts = new EnumMap<>(Topic.class);
  private long deliberated;
  private long credentialAccess;
  private long wouldHaveStopped;
  private long unreadable;
  private long failedRuns;
  private @Nullable Instant first;
  private @Nullable Instant last;

  public NameCounts of(Topic topic) {
    NameCounts known = counts.get(topic);
    if (known == null) {
      known = new NameCounts();
      counts.put(topic, known);
    }
    return known;
  }

  public long forks() {
    return of(Topic.STATUS).total();
  }

  public long blocked() {
    return of(Topic.STATUS).of("blocked");
  }

  public long failed() {
    return of(Topic.STATUS).of("failure");
  }

  public long deliberated() {
    return deliberated;
  }

  public long wouldHaveStopped() {
    return wouldHaveStopped;
  }

  /** Runs whose seal says that they ended in failure. */
  public long failedRuns() {
    return failedRuns;
  }

  /** Lines that hold no record. Any of them may have been a fork. */
  public long unreadable() {
    return unreadable;
  }

  public @Nullable Instant first() {
    return first;
  }

  public @Nullable Instant last() {
    return last;
  }

  public void addAll(RunCounts other) {
    for (Topic topic : Topic.values()) {
      of(topic).addAll(other.of(topic));
    }
    deliberated += other.deliberated;
    credentialAccess += other.credentialAccess;
    wouldHaveStopped += other.wouldHaveStopped;
    unreadable += other.unreadable;
    failedRuns += other.failedRuns;
    widen(other.first);
    widen(other.last);
  }

  /** The figures that an auditor scans for. */
  public JsonFields json() {
    return new JsonFields()
        .with("forks", forks())
        .with("blocked", blocked())
        .with("outcomes", of(Topic.STATUS).asMap())
        .with("policy_violations", of(Topic.VIOLATION).asMap())
        .with("approvals", of(Topic.APPROVAL_STATE).asMap())
        .with("credential_access", credentialAccess)
        .with("deliberated", deliberated)
        .with("capture_health", of(Topic.WEAKNESS).asMap())
        .with("commits", of(Topic.COMMIT).names())
        .with("branches", of(Topic.BRANCH).names())
        .withOptional("from", first)
        .withOptional("to", last);
  }

  void addUnreadable() {
    unreadable++;
  }

  void add(ParsedRecord entry) {
    widen(entry.time());
    count(Topic.BRANCH, entry.text(RecordField.BRANCH));
    count(
        Topic.COMMIT,
        entry.text(entry.has(RecordField.COMMIT) ? RecordField.COMMIT : RecordField.GIT_COMMIT));
    count(Topic.APPROVAL_STATE, entry.text(RecordField.APPROVAL_STATE));
    count(Topic.PRINCIPAL, entry.text(RecordField.PRINCIPAL_ID));
    count(Topic.CONVERSATION, entry.text(RecordField.CONVERSATION));
    count(Topic.POLICY_DIGEST, entry.text(RecordField.DIGEST));
    if (entry.isFork()) {
      addFork(entry);
    } else if (entry.isSeal()) {
      failedRuns += entry.is(RecordField.STATUS, "failure") ? 1 : 0;
      for (ParsedRecord hooked : entry.items(RecordField.HOOKED)) {
        String version = hooked.text(RecordField.HOOKED_VERSION, "");
        count(Topic.FRAMEWORK, (hooked.text(RecordField.HOOKED_NAME, "") + " " + version).strip());
      }
    } else {
      count(Topic.EVENT, entry.text(RecordField.TYPE));
    }
  }

  private void addFork(ParsedRecord fork) {
    count(Topic.STATUS, fork.status());
    count(Topic.TOOL, fork.text(RecordField.TOOL));
    count(Topic.SERVER_NAME, fork.text(RecordField.SERVER_NAME));
    count(Topic.SOURCE, fork.text(RecordField.SOURCE));
    count(
        fork.is(RecordField.RULE_ERROR, true) ? Topic.RULE_ERROR : Topic.RULE,
        fork.text(RecordField.RULE));
    for (ParsedRecord observed : fork.items(RecordField.OBSERVED)) {
      count(Topic.RULE, observed.text(RecordField.OBSERVED_RULE));
    }
    for (String rule : fork.texts(RecordField.VIOLATIONS)) {
      count(Topic.VIOLATION, rule);
    }
    if (fork.is(RecordField.TYPE, "unguarded")) {
      count(Topic.UNGUARDED, fork.text(RecordField.TOOL));
    }
    if (fork.isBlocked()) {
      count(Topic.STOPPED_BY, stopper(fork));
    }
    for (CaptureWeakness weakness : WEAKNESSES) {
      if (weakness.marks(fork)) {
        count(Topic.WEAKNESS, weakness.key());
      }
    }
    deliberated += CaptureWeakness.givesReasons(fork) ? 1 : 0;
    credentialAccess += fork.is(RecordField.CREDENTIAL_ACCESS, true) ? 1 : 0;
    wouldHaveStopped += fork.wouldHaveStopped() ? 1 : 0;
  }

  private static @Nullable String stopper(ParsedRecord fork) {
    if (fork.is(RecordField.TYPE, "deliberation_required")) {
      return "strict capture";
    }
    if (fork.has(RecordField.RULE) && !fork.is(RecordField.EFFECT, "allow")) {
      return fork.text(RecordField.RULE);
    }
    return fork.texts(RecordField.VIOLATIONS).isEmpty()
        ? null
        : fork.texts(RecordField.VIOLATIONS).get(0);
  }

  private void count(Topic topic, @Nullable String name) {
    if (name != null) {
      of(topic).add(name);
    }
  }

  private void widen(@Nullable Instant time) {
    if (time != null) {
      first = first == null || time.isBefore(first) ? time : first;
      last = last == null || time.isAfter(last) ? time : last;
    }
  }
}
