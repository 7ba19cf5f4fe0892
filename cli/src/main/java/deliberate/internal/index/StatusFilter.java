package deliberate.internal.index;

import deliberate.internal.record.CallState;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.story.CallStory;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The statuses that the console's list and {@code runs} filter by, and the words that find each in
 * a search. A line has several. The index holds them, so a change raises its format.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists cannot be changed.
public enum StatusFilter {
  ALLOWED("allowed", "allowed", "permitted"),
  FLAGGED("flagged", "flagged"),
  HELD("held", "held"),
  DENIED("denied", "denied", "deny", "denial", "refused", "declined", "forbidden"),
  WAITING("waiting", "waiting", "pending", "unanswered"),
  APPROVED("approved", "approved", "accepted", "granted"),
  REJECTED("rejected", "rejected", "rejection", "refused", "declined"),
  EXPIRED("expired", "expired"),
  VOIDED("voided", "voided", "cancelled", "canceled"),
  UNAPPROVED("unapproved", "not approved"),
  BLOCKED("blocked", "stopped", "prevented"),
  SUCCESS("success", "succeeded", "successful"),
  FAILURE("failure", "failed", "failing", "error"),
  UNKNOWN("unknown", "unknown");

  /** What became of a held call. Other runs tell it, so the index cannot count these. */
  static final Set<StatusFilter> ENDINGS = EnumSet.range(WAITING, VOIDED);

  /** As it stands in an address or a command. */
  public final String value;

  /** As a page shows it. */
  public final String label;

  private final List<String> synonyms;

  StatusFilter(String value, String label, String... synonyms) {
    this.value = value;
    this.label = label;
    this.synonyms = List.of(synonyms);
  }

  /** Takes a value or a label; else throws {@code IllegalArgumentException}, listing them. */
  public static StatusFilter parse(String typed) {
    for (StatusFilter status : values()) {
      if (status.isNamed(typed)) {
        return status;
      }
    }
    String all = Arrays.stream(values()).map(each -> each.value).collect(Collectors.joining(", "));
    throw new IllegalArgumentException("\"" + typed + "\" is not a status; choose from " + all);
  }

  public boolean isNamed(String typed) {
    String name = typed.strip().toLowerCase(Locale.ROOT);
    return name.equals(value) || name.equals(label);
  }

  public boolean isFoundBy(String word) {
    return word.equals(value) || word.equals(label) || synonyms.contains(word);
  }

  String words() {
    return value + " " + label + " " + String.join(" ", synonyms);
  }

  /** What a fork, the seal or an answer says of itself. */
  static Set<StatusFilter> of(ParsedRecord line) {
    Set<StatusFilter> statuses = EnumSet.noneOf(StatusFilter.class);
    if (line.isFork()) {
      statuses.add(CallStatus.of(line).filter);
    }
    if (line.isFork() || line.isSeal()) {
      statuses.add(parse(line.status()));
    }
    if (line.is(RecordField.APPROVAL_STATE, "approved")) {
      statuses.add(APPROVED);
    } else if (line.has(RecordField.APPROVAL_STATE) && !isHold(line)) {
      addEnding(statuses, CallState.of(line));
    }
    return statuses;
  }

  /** Those of a hold, with how its story has ended so far. */
  static Set<StatusFilter> of(ParsedRecord hold, @Nullable CallStory story) {
    Set<StatusFilter> statuses = of(hold);
    if (story == null || story.state() == CallState.HELD) {
      statuses.add(WAITING);
    }
    if (story != null) {
      story.steps().forEach(step -> addEnding(statuses, step.state()));
    }
    return statuses;
  }

  /** All that a line may have, whatever other runs say. */
  static Set<StatusFilter> possible(ParsedRecord line) {
    Set<StatusFilter> statuses = of(line);
    if (isHold(line)) {
      statuses.addAll(ENDINGS);
    }
    return statuses;
  }

  public static boolean isHold(ParsedRecord line) {
    return line.isFork() && CallState.of(line) == CallState.HELD;
  }

  private static void addEnding(Set<StatusFilter> statuses, CallState state) {
    switch (state) {
      case APPROVED -> statuses.add(APPROVED);
      case REJECTED -> statuses.add(REJECTED);
      case EXPIRED -> statuses.add(EXPIRED);
      case VOIDED -> statuses.add(VOIDED);
      default -> {}
    }
  }
}
