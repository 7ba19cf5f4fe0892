package deliberate.internal.story;

import deliberate.internal.approval.ApprovalEnding;
import deliberate.internal.record.CallState;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunSource;
import deliberate.internal.store.StoreException;
import deliberate.internal.story.RunSteps.Found;
import deliberate.internal.story.RunSteps.Role;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Joins each held call to its answer and its execution, from the records and, where they end with
 * the call still open, from the lookup's store. It remembers the runs that it has read, so make one
 * for each page or command, and use it on one thread. A run that cannot be read makes a story
 * incomplete; nothing is thrown.
 */
public final class CallStories {
  private static final int MAX_REMEMBERED = 2 * RunSteps.MAX_STEPS;

  private final RunSource source;
  private final StoryLookup lookup;
  private final Map<String, RunSteps> remembered = new LinkedHashMap<>(16, 0.75f, true);
  private int rememberedSize;
  private @Nullable CallStory last;
  private String lastRun = "";

  public CallStories(RunSource source, StoryLookup lookup) {
    this.source = source;
    this.lookup = lookup;
  }

  /** The story of this approval. It has no steps if no record tells of it. */
  public CallStory ofApproval(String approvalId) {
    return new Search(null).story(approvalId);
  }

  /** The story that a line of the run in this file is part of; null if it met no hold. */
  public @Nullable CallStory of(String run, ParsedRecord line) {
    if (line.has(RecordField.APPROVAL_ID)) {
      String id = line.text(RecordField.APPROVAL_ID, "");
      // A model may try a held call thousands of times in a row.
      if (last == null || !last.approvalId().equals(id) || !run.equals(lastRun)) {
        last = new Search(run).story(id);
        lastRun = run;
      }
      return last;
    }
    if (!line.isOfReviewedDecision()) {
      return null;
    }
    RecordField id = line.has(RecordField.PARENT) ? RecordField.PARENT : RecordField.DECISION_ID;
    return new Search(run).decision(line.text(id, ""));
  }

  private RunSteps read(String run) throws IOException {
    RunSteps steps = remembered.get(run);
    if (steps == null) {
      steps = RunSteps.read(source, run);
      for (var eldest = remembered.values().iterator(); rememberedSize > MAX_REMEMBERED; ) {
        rememberedSize -= eldest.next().size() + 1;
        eldest.remove();
      }
      remembered.put(run, steps);
      rememberedSize += steps.size() + 1;
    }
    return steps;
  }

  /** The work on one story. */
  private final class Search {
    /** Read even if the lookup does not know it yet. */
    private final @Nullable String knownRun;

    private final List<StoryStep> steps = new ArrayList<>();
    private final Map<String, String> doubts = new HashMap<>();
    private boolean complete = true;

    Search(@Nullable String knownRun) {
      this.knownRun = knownRun;
    }

    @Nullable CallStory decision(String decisionId) {
      List<Found> found = find(decisionId);
      Found hold = first(found, Role.REVIEW);
      hold = hold == null ? first(found, Role.CAPABILITY) : hold;
      String approvalId = hold == null ? null : hold.step().approvalId();
      return approvalId == null ? null : story(approvalId);
    }

    CallStory story(String approvalId) {
      ReviewedDecision reviewed = addStepsOf(approvalId);
      Found capability = null;
      boolean runsNothing = false;
      if (reviewed != null) {
        steps.replaceAll(step -> step.reviewing(reviewed.proposed()));
        capability = first(find(reviewed.id()), Role.CAPABILITY);
        StoryStep.Person by = steps.get(steps.size() - 1).person();
        runsNothing = capability == null && by != null && reviewed.leavesNothingToRun(by);
      }
      if (capability != null && capability.step().approvalId() != null) {
        addStepsOf(capability.step().approvalId());
      } else if (capability != null) {
        steps.add(capability.step());
      }
      Map<String, String> relevant = new LinkedHashMap<>();
      for (StoryStep step : steps) {
        String doubt = doubts.get(step.place().run());
        if (doubt != null) {
          relevant.put(step.place().run(), doubt);
        }
      }
      return new CallStory(approvalId, List.copyOf(steps), relevant, complete, runsNothing);
    }

    /** Returns the bounded decision, if this approval is the review of one. */
    private @Nullable ReviewedDecision addStepsOf(String approvalId) {
      List<Found> found = find(approvalId);
      Found hold = first(found, Role.HOLD);
      add(hold);
      addAnswer(found);
      add(first(found, Role.LAPSE));
      add(first(found, Role.EXECUTION));
      addStored(approvalId);
      return hold == null ? null : hold.reviewed();
    }

    /**
     * The index lags the store, an expiry has no record until someone looks, and runs are pruned.
     */
    private void addStored(String approvalId) {
      CallState told = steps.isEmpty() ? null : steps.get(steps.size() - 1).state();
      if (told != CallState.HELD && told != CallState.APPROVED) {
        return;
      }
      try {
        ApprovalEnding stored = lookup.stored(approvalId);
        if (stored != null) {
          steps.addAll(StoredSteps.after(told, stored));
        }
      } catch (StoreException e) {
        complete = false;
      }
    }

    /** An approval has one answer. If the records give two, both are shown, the better last. */
    private void addAnswer(List<Found> found) {
      List<Found> answers = found.stream().filter(one -> one.role() == Role.ANSWER).toList();
      for (Found other : answers) {
        if (other.step().state() != answers.get(0).step().state()) {
          StoryStep.Place place = other.step().place();
          doubts.putIfAbsent(place.run(), place.runId() + " gives another answer");
          add(other);
          break;
        }
      }
      add(first(answers, Role.ANSWER));
    }

    private void add(@Nullable Found found) {
      if (found != null) {
        steps.add(found.step());
      }
    }

    /** The best witness first: a run that is not in doubt, an event, and then the earliest line. */
    private List<Found> find(String key) {
      List<Found> found = new ArrayList<>();
      for (String run : runsWith(key)) {
        try {
          RunSteps read = read(run);
          found.addAll(read.with(key));
          complete &= read.size() < RunSteps.MAX_STEPS;
          if (read.doubt() != null) {
            doubts.put(run, read.doubt());
          }
        } catch (NoSuchFileException prunedMeanwhile) {
          // It is no longer part of any story.
        } catch (IOException | StoreException e) {
          complete = false;
        }
      }
      found.sort(
          Comparator.comparing(
              Found::step,
              Comparator.comparing((StoryStep step) -> doubts.containsKey(step.place().run()))
                  .thenComparing(step -> step.place().fork() > 0)
                  .thenComparing(step -> step.time() == null ? Instant.MAX : step.time())));
      return found;
    }

    private Set<String> runsWith(String key) {
      Set<String> runs = new TreeSet<>();
      if (knownRun != null) {
        runs.add(knownRun);
      }
      try {
        runs.addAll(lookup.runsWith(key));
        complete &= lookup.isCurrent();
      } catch (IOException | StoreException e) {
        complete = false;
      }
      runs.removeIf(run -> !run.endsWith(RunSource.SUFFIX));
      return runs;
    }

    private static @Nullable Found first(List<Found> found, Role role) {
      return found.stream().filter(one -> one.role() == role).findFirst().orElse(null);
    }
  }
}
