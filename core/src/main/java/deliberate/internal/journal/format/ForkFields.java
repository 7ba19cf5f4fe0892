package deliberate.internal.journal.format;

import deliberate.api.Alternative;
import deliberate.api.Verdict;
import deliberate.internal.json.JsonLine;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.policy.Effect;
import deliberate.internal.policy.Judgement;
import deliberate.internal.redaction.Redaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Redacts and writes the fields of a fork that come before its outcome. */
final class ForkFields {
  private final Fork fork;
  private final Redaction redaction;
  private final ProcessFields process;
  private final JsonLine line;
  private final JsonWriter json;
  private final List<String> violations = new ArrayList<>(0);

  ForkFields(Fork fork, Redaction redaction, ProcessFields process, JsonLine open) {
    this.fork = fork;
    this.redaction = redaction;
    this.process = process;
    line = open;
    json = new JsonWriter(open);
  }

  /** Returns the ids of the rules that spoke against the call. */
  List<String> write(RunConstants constants) {
    Object arguments = redaction.value(fork.arguments);
    Object received = redaction.value(fork.judgedArguments);
    RunConstants.Encoded context = constants.of(fork.context, fork.source, redaction, process);
    Deliberation why = fork.deliberation;
    String tool = Excerpts.of(fork.tool, redaction);
    String action = why != null && why.action() != null ? why.action() : fork.action;
    // What every fork has is spelled out, since that is a good part of a call's cost.
    line.ascii(",\"timestamp\":\"").ascii(Timestamps.format(fork.at)).add('"').add(context.task());
    line.ascii(",\"decision_type\":").quote(fork.type);
    line.ascii(",\"reasoning\":").quote(why == null ? "" : redaction.text(why.reasoning()));
    line.ascii(",\"chosen\":{\"action\":")
        .quote(action == null ? Excerpts.action(tool, arguments) : redaction.text(action));
    json.field("tool", tool)
        .field("server_name", Excerpts.of(fork.serverName, redaction))
        .field("arguments", arguments)
        .field("judged_arguments", received)
        .end();
    if (why == null) {
      line.ascii(",\"alternatives\":[]");
    } else {
      reasons(why);
    }
    json.field("deliberated_before_execution", fork.deliberatedFirst)
        .field("parent_decision_id", fork.parentId);
    Fork.Judged judged = fork.judged;
    if (judged != null && judged.enforced() && isByDefault(judged.judgement())) {
      line.add(allowedByDefault(judged));
    } else if (judged != null) {
      policy(json, judged);
    }
    for (Map.Entry<String, Object> section : fork.sections.entrySet()) {
      json.field(section.getKey(), redaction.value(section.getValue()));
    }
    if (fork.event) {
      fork.hashes.forEach(json::field);
    }
    json.field("tool_call_id", Excerpts.of(fork.toolCallId, redaction));
    line.add(context.rest());
    return violations;
  }

  private void reasons(Deliberation why) {
    json.beginArray("alternatives");
    for (Alternative alternative : why.alternatives()) {
      json.begin()
          .field("action", redaction.text(alternative.action()))
          .field("rejected_reason", redaction.value(alternative.rejectedReason()))
          .field("confidence", alternative.confidence())
          .end();
    }
    json.endArray();
    if (why.confidence() != null) {
      json.begin("confidence")
          .field("kind", fork.confidenceKind)
          .field("value", why.confidence())
          .field("signals", why.signals().isEmpty() ? null : redaction.value(why.signals()))
          .end();
    }
    if (!why.contextRefs().isEmpty()) {
      json.field("context_refs", redaction.value(why.contextRefs()));
    }
  }

  private static boolean isByDefault(Judgement judgement) {
    return judgement.verdict() instanceof Verdict.Allow allow
        && allow.rule() == null
        && allow.reason() == null
        && judgement.observed().isEmpty()
        && !judgement.failed();
  }

  private JsonLine allowedByDefault(Fork.Judged judged) {
    JsonLine usual = judged.by().allowedByDefault;
    if (usual == null) {
      usual = new JsonLine(128);
      policy(new JsonWriter(usual), judged);
      judged.by().allowedByDefault = usual;
    }
    return usual;
  }

  private void policy(JsonWriter out, Fork.Judged judged) {
    Judgement judgement = judged.judgement();
    Verdict verdict = judgement.verdict();
    noteViolation(verdict);
    // Where only a rule on trial spoke, it is the news.
    boolean trial =
        verdict instanceof Verdict.Allow
            && verdict.rule() == null
            && !judgement.observed().isEmpty();
    Verdict shown = trial ? judgement.observed().get(0) : verdict;
    out.begin("policy")
        .field("digest", judged.by().digest())
        .field("rule", shown.rule())
        .field("effect", Effect.of(shown).word())
        .field("enforced", judged.enforced() && !trial)
        .field("reason", Excerpts.of(shown.reason(), redaction))
        .field("error", judgement.failed() ? true : null);
    if (!judgement.observed().isEmpty()) {
      out.beginArray("observed");
      for (Verdict observed : judgement.observed()) {
        out.begin()
            .field("rule", observed.rule())
            .field("effect", Effect.of(observed).word())
            .end();
        noteViolation(observed);
      }
      out.endArray();
    }
    out.end();
  }

  private void noteViolation(Verdict verdict) {
    if (!(verdict instanceof Verdict.Allow) && verdict.rule() != null) {
      violations.add(verdict.rule());
    }
  }
}
