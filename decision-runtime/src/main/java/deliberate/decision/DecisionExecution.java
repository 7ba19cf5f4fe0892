package deliberate.decision;

import static deliberate.internal.decision.Keywords.keyword;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Approvals;
import deliberate.api.CallRefusedException;
import deliberate.api.Outcome;
import deliberate.decision.DecisionResult.Execution;
import deliberate.decision.DecisionResult.Review;
import deliberate.decision.DecisionResult.Status;
import deliberate.decision.StoredDecision.Pending;
import deliberate.internal.link.DecisionLink;
import deliberate.internal.link.EngineApi;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What follows from a judged decision: its record, its review, and the way to its capability. */
final class DecisionExecution {
  private final DecisionLink link;
  private final Approvals approvals;
  private final BuilderSettings settings;
  private final DecisionMetrics metrics;
  private final CapabilityRunner capabilityRunner;

  DecisionExecution(EngineApi engine, BuilderSettings settings, DecisionMetrics metrics) {
    this.link = engine.decisions();
    this.approvals = engine.approvals();
    this.settings = settings;
    this.metrics = metrics;
    this.capabilityRunner = new CapabilityRunner(link, settings, metrics);
  }

  DecisionResult<String> begin(
      DecisionResult<String> judged,
      DecisionPlan plan,
      DecisionLink.Asker asker,
      DecisionStore store) {
    RequestFields request = plan.request();
    Map<String, String> capabilities = plan.capabilities();
    Pending pending =
        new Pending(
            asker,
            capabilities.isEmpty() ? Map.of() : request.state,
            capabilities,
            capabilities.values().stream().filter(settings.capabilities()::containsKey).toList(),
            !plan.stakes().reversible(),
            false);
    String said = keyword(judged.policy().outcome()) + ": " + judged.policy().reason();
    ResultEdit<String> edit = new ResultEdit<>(judged);
    DecisionLink.Recorded fork =
        link.write(
            ResultMapper.forJournal(judged, pending, request.recordState ? request.state : null),
            judged.policy().outcome() == Action.ALLOW
                ? Outcome.success(said)
                : Outcome.blocked(said));
    edit.id = fork.id();
    edit.provenance = ResultParts.Provenance.inRun(edit.provenance, fork.runId());
    if (edit.status == Status.WAITING_FOR_HUMAN) {
      askPerson(edit, plan, pending);
    }
    boolean reserved = edit.status == Status.COMPLETED && capabilityRunner.reserve(edit);
    DecisionResult<String> result = edit.done();
    store.add(StoredDecision.of(result, pending).askedBy(asker));
    return reserved ? capabilityRunner.run(store, result, pending, null) : metrics.settled(result);
  }

  DecisionResult<String> resume(
      DecisionStore store, String id, @Nullable Answer given, @Nullable Boolean execute) {
    StoredDecision stored = store.require(id);
    Pending pending = stored.pending();
    Review asked = stored.result().hitl();
    if (pending == null || asked == null) {
      throw notPending(stored);
    }
    boolean wanted = stored.result().execution().requested();
    boolean requested = Objects.requireNonNullElse(execute, wanted);
    Approval approval = approvals.find(asked.approvalId()).orElse(null);
    if (given != null) {
      // Stored first, since another process may take up the answer as soon as it is given.
      boolean differs = requested != wanted;
      if (differs) {
        storeWhetherToExecute(store, id, requested);
      }
      try {
        approval = answer(stored, asked, pending, given);
      } catch (RuntimeException e) {
        if (differs) {
          storeWhetherToExecute(store, id, wanted);
        }
        throw e;
      }
    }
    if (approval != null && approval.state() == Approval.State.PENDING) {
      return stored.result();
    }
    ResultEdit<String> edit = new ResultEdit<>(stored.result());
    boolean reserved = false;
    if (applyAnswer(edit, asked, approval, pending)) {
      String capability = pending.capabilities().get(edit.decision);
      edit.execution = ResultParts.Execution.notRun(requested, capability, null);
      if (requested && isForAnotherProcess(capability, pending)) {
        // Left as it is stored, so that the process with the code takes up the same answer.
        return edit.stop(
                Status.WAITING_FOR_HUMAN,
                "it is approved, and will run when a process that has its capability resumes it")
            .done();
      }
      if (!pending.atGate() && !link.use(asked.approvalId())) {
        edit.stop(Status.DENIED, "its approval lapsed before it was used");
      } else {
        edit.status = Status.COMPLETED;
        reserved = capabilityRunner.reserve(edit);
      }
    }
    DecisionResult<String> result;
    try {
      result = store.change(id, latest -> claim(latest, asked, requested, edit));
    } catch (DecisionException lost) {
      if (given == null) {
        throw lost;
      }
      // The answer counted; another process was quicker to act on it.
      return store.require(id).result();
    }
    if (!result.decision().equals(stored.result().decision())) {
      metrics.overridden(result);
      link.write(ResultMapper.forJournal(result, pending, null), Outcome.success("overridden"));
    }
    return reserved
        ? capabilityRunner.run(store, result, pending, pending.atGate() ? asked.approvalId() : null)
        : metrics.settled(result);
  }

  /** The one step that racing resumes cannot both take. */
  private static StoredDecision claim(
      StoredDecision latest, Review asked, boolean requested, ResultEdit<String> edit) {
    if (latest.pending() == null
        || !asked.equals(latest.result().hitl())
        || latest.result().execution().requested() != requested) {
      throw notPending(latest);
    }
    edit.expected = latest.result().expected();
    return StoredDecision.of(edit.done(), null);
  }

  private static void storeWhetherToExecute(DecisionStore store, String id, boolean requested) {
    store.change(
        id,
        latest -> {
          if (latest.pending() == null) {
            throw notPending(latest);
          }
          ResultEdit<String> edit = new ResultEdit<>(latest.result());
          Execution was = edit.execution;
          edit.execution = ResultParts.Execution.notRun(requested, was.capability(), was.detail());
          return StoredDecision.of(edit.done(), latest.pending());
        });
  }

  private void askPerson(ResultEdit<String> edit, DecisionPlan plan, Pending pending) {
    DecisionResult<String> result = edit.done();
    Map<String, @Nullable Object> shown = new LinkedHashMap<>();
    shown.put("decision_id", result.id());
    shown.put("proposed", result.decision());
    shown.put("risk", keyword(result.risk()));
    shown.put("impact", plan.stakes().impact());
    shown.put("capabilities", pending.capabilities().isEmpty() ? null : pending.capabilities());
    shown.put(
        "evidence", result.evidence().isEmpty() ? null : EvidenceScores.values(result.evidence()));
    shown.put("state", plan.request().recordState ? plan.request().state : null);
    shown.values().removeIf(Objects::isNull);
    try {
      Approval approval =
          link.review(
              ResultMapper.forJournal(result, pending, shown),
              result.policy().reason(),
              plan.choices());
      edit.hitl = ResultParts.Review.pending(approval.id(), result.decision(), null);
      metrics.reviewed(result);
    } catch (CallRefusedException e) {
      edit.stop(Status.DENIED, "no person could be asked: " + e.getMessage());
    }
  }

  private Approval answer(StoredDecision stored, Review asked, Pending pending, Answer given) {
    String id = stored.result().id();
    Answer answer = given;
    if (given.choice() != null) {
      if (pending.atGate()) {
        throw DecisionException.invalid(
            id + " is chosen and its call is held at the gate; approve or reject it");
      }
      try {
        answer =
            given.withChoice(
                ChoiceNames.among(ImmutableResult.choices(stored.result()), given.choice()));
      } catch (DecisionException e) {
        throw DecisionException.invalid("the override " + e.getMessage());
      }
    }
    try {
      return approvals.answer(asked.approvalId(), answer);
    } catch (IllegalStateException e) {
      throw refused("decision " + id + " cannot be answered: " + e.getMessage());
    }
  }

  /** Puts the person's word in the result, and returns whether it was a yes that still stands. */
  private static boolean applyAnswer(
      ResultEdit<String> edit, Review asked, @Nullable Approval approval, Pending pending) {
    Answer answer = approval == null ? null : approval.answer();
    if (approval == null
        || answer == null
        || approval.state() == Approval.State.EXPIRED
        || approval.state() == Approval.State.VOIDED) {
      edit.hitl = ResultParts.Review.ended(asked, "expired", null, null);
      edit.stop(Status.DENIED, "its approval expired, or was voided by a halt");
      return false;
    }
    if (answer.choice() != null && !pending.atGate() && !answer.choice().equals(edit.decision)) {
      edit.alternatives = ResultMapper.overridden(edit.done(), answer.choice());
      edit.decision = answer.choice();
    }
    String state =
        !answer.approved()
            ? "rejected"
            : edit.decision.equals(asked.proposed()) ? "approved" : "overridden";
    edit.hitl = ResultParts.Review.ended(asked, state, answer.by(), answer.reason());
    if (!answer.approved()) {
      edit.stop(Status.DENIED, "it was rejected by " + answer.by());
    }
    return answer.approved();
  }

  private boolean isForAnotherProcess(@Nullable String capability, Pending pending) {
    return capability != null
        && pending.registered().contains(capability)
        && !settings.capabilities().containsKey(capability);
  }

  /** Its cause tells a well-formed answer that does not count from one that is not valid. */
  private static DecisionException refused(String why) {
    return new DecisionException(
        DecisionException.Code.VALIDATION, why, new IllegalStateException(why));
  }

  private static DecisionException notPending(StoredDecision stored) {
    String why =
        "decision %s is not pending: another resume took it, or it never waited; its status is %s";
    return refused(why.formatted(stored.result().id(), stored.result().status()));
  }
}
