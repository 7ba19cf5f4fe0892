package deliberate.internal.story;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunIntegrity;
import deliberate.internal.check.RunReport;
import deliberate.internal.link.DecisionLink;
import deliberate.internal.record.CallState;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The steps of stories that one run holds, from one checked reading of it. */
final class RunSteps {
  static final int MAX_STEPS = 30_000;

  /** The part that a line plays. A story takes its steps in this order. */
  enum Role {
    HOLD,
    /** The answer's event, or a call's own line, which repeats the answer. */
    ANSWER,
    LAPSE,
    EXECUTION,
    /** The hold of a bounded decision's review, under the decision's id. */
    REVIEW,
    /** The call of a bounded decision's capability, under the decision's id. */
    CAPABILITY
  }

  /** {@code reviewed} is set on the hold of a review. */
  record Found(Role role, StoryStep step, @Nullable ReviewedDecision reviewed) {}

  private final String name;
  private final Map<String, List<Found>> byKey = new HashMap<>();
  private long forks;
  private int size;
  private @Nullable String doubt;

  private RunSteps(String name) {
    this.name = name;
  }

  static RunSteps read(RunSource source, String name) throws IOException {
    RunSteps steps = new RunSteps(name);
    steps.doubt = doubt(RunChecker.check(source, name, steps::add));
    return steps;
  }

  List<Found> with(String key) {
    return byKey.getOrDefault(key, List.of());
  }

  int size() {
    return size;
  }

  /** Why this run's lines cannot be relied on, or null. */
  @Nullable String doubt() {
    return doubt;
  }

  private static @Nullable String doubt(RunReport run) {
    if (run.integrity() == RunIntegrity.BROKEN) {
      return "the chain of " + run.id() + " is broken";
    }
    if (run.integrity() == RunIntegrity.UNCHAINED) {
      return run.id() + " has no chain";
    }
    // An event's run is sealed as it is written, and only the seal covers the event's line.
    boolean lostSeal = run.integrity() == RunIntegrity.OPEN && run.counts().forks() == 0;
    return lostSeal ? run.id() + " has no seal" : null;
  }

  private void add(RunLine read) {
    ParsedRecord line = read.entry();
    if (line == null) {
      return;
    }
    forks += line.isFork() ? 1 : 0;
    if (StoryLookup.keys(line).isEmpty()) {
      return;
    }
    var place = new StoryStep.Place(name, read.number(), line.isFork() ? forks : 0);
    StoryStep step = StoryStep.of(line, place);
    boolean isReview = line.is(RecordField.TOOL, DecisionLink.REVIEW_TOOL);
    String parent = line.is(RecordField.SOURCE, "decision") ? line.text(RecordField.PARENT) : null;
    var reviewed = isReview && parent != null ? ReviewedDecision.of(parent, line) : null;
    keep(step.approvalId(), role(line, step.state()), step, reviewed);
    keep(step.approvalId(), Role.ANSWER, StoryStep.answerIn(line, place), null);
    if (!line.is(RecordField.TYPE, "recorded")) {
      keep(parent, isReview ? Role.REVIEW : Role.CAPABILITY, step, null);
    }
  }

  private static @Nullable Role role(ParsedRecord line, CallState state) {
    return switch (state) {
      case HELD -> Role.HOLD;
      case APPROVED, REJECTED -> line.isFork() ? null : Role.ANSWER;
      case EXPIRED, VOIDED -> Role.LAPSE;
      default -> state.ran() ? Role.EXECUTION : null;
    };
  }

  /** A call that is tried again and again is kept once. */
  private void keep(
      @Nullable String key,
      @Nullable Role role,
      @Nullable StoryStep step,
      @Nullable ReviewedDecision of) {
    if (key == null || role == null || step == null || size >= MAX_STEPS) {
      return;
    }
    List<Found> kept = byKey.computeIfAbsent(key, unused -> new ArrayList<>(2));
    if (kept.stream().noneMatch(one -> one.role() == role && one.step().state() == step.state())) {
      kept.add(new Found(role, step, of));
      size++;
    }
  }
}
