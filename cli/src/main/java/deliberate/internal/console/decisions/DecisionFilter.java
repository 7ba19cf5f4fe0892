package deliberate.internal.console.decisions;

import deliberate.decision.DecisionResult;
import deliberate.internal.decision.Keywords;
import deliberate.internal.index.SearchWords;
import deliberate.internal.index.StatusFilter;
import deliberate.internal.record.CallState;
import deliberate.internal.text.TimeRange;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a reader asks of the history. A decision must meet all of it. */
public record DecisionFilter(List<String> words, String status, String definition, TimeRange time) {
  public static final List<String> STATUSES =
      List.of(
          "held",
          "approved",
          DecisionStory.OVERRIDDEN,
          "rejected",
          "expired",
          "voided",
          "denied",
          "advice",
          "completed",
          "succeeded",
          "failed",
          "unknown",
          "not run");

  /** The tenant picks the history that is filtered. */
  static final List<String> FIELDS =
      List.of("tenant", "q", "status", "definition", "since", "until");

  /** Throws {@code IllegalArgumentException}, saying what to type, for a bad status or time. */
  static DecisionFilter of(UnaryOperator<String> fields, Instant now) {
    String status = ownWord(fields.apply("status"));
    return new DecisionFilter(
        SearchWords.parse(fields.apply("q")),
        status.isEmpty()
            ? ""
            : Keywords.among(
                STATUSES, status, why -> new IllegalArgumentException("the status " + why)),
        fields.apply("definition"),
        TimeRange.of(fields.apply("since"), fields.apply("until"), now));
  }

  public boolean narrows() {
    return !words.isEmpty() || !(status + definition).isEmpty() || !time.equals(TimeRange.ALL);
  }

  /** As far as can be told without looking up its answers. */
  boolean mayTake(DecisionResult<String> result) {
    return time.includes(result.provenance().at())
        && (definition.isEmpty() || definition.equalsIgnoreCase(result.provenance().name()));
  }

  boolean takes(DecisionStory story) {
    return mayTake(story.result())
        && (status.isEmpty() || story.hasStatus(status))
        && (words.isEmpty() || hasWords(story));
  }

  private boolean hasWords(DecisionStory story) {
    String text = searchedText(story);
    return words.stream()
        .allMatch(word -> text.contains(word) || statusesFoundBy(word).anyMatch(story::hasStatus));
  }

  /** The run list's words find the same here: "refused" is denied or rejected. */
  private static Stream<String> statusesFoundBy(String word) {
    return Stream.concat(
        Stream.of(word),
        Stream.of(StatusFilter.values())
            .filter(status -> status.isFoundBy(word))
            .map(DecisionFilter::ownWord));
  }

  /** Takes the run list's spellings too, such as "failure". */
  private static String ownWord(String typed) {
    return Stream.of(StatusFilter.values())
        .filter(status -> status.isNamed(typed))
        .map(DecisionFilter::ownWord)
        .findFirst()
        .orElse(typed);
  }

  private static String ownWord(StatusFilter status) {
    return status == StatusFilter.WAITING ? CallState.HELD.word() : status.label;
  }

  private static String searchedText(DecisionStory story) {
    DecisionResult<String> result = story.result();
    DecisionResult.Provenance made = result.provenance();
    String text =
        Stream.of(
                Stream.of(
                    result.id(),
                    made.runId(),
                    made.objective(),
                    made.name(),
                    made.agent(),
                    result.provider()),
                Stream.of(
                    story.badge().word(),
                    result.reasoning(),
                    result.policy().reason(),
                    result.execution().capability()),
                result.candidates().stream().map(DecisionResult.Candidate::choice),
                result.evidence().stream()
                    .map(one -> one.key() + ": " + (one.gap() == null ? one.value() : one.gap())),
                story.answers().stream().map(DecisionAnswer::approvalId),
                story.events().stream())
            .flatMap(texts -> texts)
            .filter(Objects::nonNull)
            .collect(Collectors.joining("\n"));
    return SearchWords.folded(text);
  }
}
