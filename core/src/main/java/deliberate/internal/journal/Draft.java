package deliberate.internal.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Alternative;
import deliberate.api.Outcome;
import deliberate.api.Principal;
import deliberate.api.Verdict;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.policy.Effect;
import deliberate.internal.policy.Judgement;
import deliberate.internal.redaction.Redaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A fork as redacted JSON, lacking only its outcome. Every text on its way to a run file passes
 * here, so this is the one place that must remember to redact.
 */
final class Draft {
  private static final int MAX_TEXT = 2_000;
  private static final int MAX_ACTION = 120;

  final String id;
  final boolean event;
  final boolean important;
  private final Redaction redaction;
  private final Provenance provenance;
  private final boolean irreversible;
  private final @Nullable Boolean passedGate;
  private final List<String> violations = new ArrayList<>(0);
  private final byte[] fields;

  /** The last fields as the intent had them, until the outcome shows a secret or a commit. */
  private final byte[] closing;

  private final boolean foundSecret;

  Draft(Fork fork, Redaction redaction, Provenance provenance) {
    this.id = fork.id;
    this.event = fork.event;
    this.important = fork.isImportant();
    this.redaction = redaction;
    this.provenance = provenance;
    this.irreversible = fork.irreversible;
    this.passedGate = fork.passedGate;
    this.fields = fields(fork).getBytes(UTF_8);
    this.closing = intendedClosing();
    this.foundSecret = redaction.found();
  }

  /** How every line starts. Recovery reads the id from this fixed place. */
  static String opening(String decisionId, String runId) {
    return "{\"schema_version\":\"0.1\",\"decision_id\":\""
        + decisionId
        + "\",\"run_id\":\""
        + runId
        + "\",";
  }

  /** The record without an outcome, for the intent log. */
  Line intent(String runId) {
    return begin(runId, 1).add(closing).add("}");
  }

  /** The record without its place in the chain or its closing brace. */
  Line finish(String runId, Outcome outcome, @Nullable Long durationMillis) {
    JsonWriter json =
        outcome(new JsonWriter(96), outcome, redaction).field("duration_ms", durationMillis);
    String result = json.toString();
    String commit = outcome.commit();
    boolean asIntended = commit == null && redaction.found() == foundSecret;
    return begin(runId, result.length() + Chain.LINK_BYTES)
        .add(",")
        .add(result)
        .add(asIntended ? closing : closing(commit == null ? provenance.commit() : commit));
  }

  static JsonWriter outcome(JsonWriter json, Outcome outcome, Redaction redaction) {
    String summary = outcome.summary();
    return json.field("outcome_status", word(outcome.status()))
        .field("outcome_summary", summary == null ? null : shorten(redaction.text(summary)));
  }

  private static String word(Outcome.Status status) {
    return switch (status) {
      case SUCCESS -> "success";
      case FAILURE -> "failure";
      case BLOCKED -> "blocked";
      case UNKNOWN -> "unknown";
    };
  }

  static String shorten(String text) {
    if (text.length() <= MAX_TEXT) {
      return text;
    }
    return start(text, MAX_TEXT)
        + "… ["
        + text.length()
        + " characters, sha256 "
        + Sha256.hex(text.getBytes(UTF_8))
        + "]";
  }

  private static String start(CharSequence text, int length) {
    int end = Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length;
    return text.subSequence(0, end).toString();
  }

  private Line begin(String runId, int more) {
    String opening = opening(id, runId);
    return new Line(opening.length() + fields.length + closing.length + more + 1)
        .add(opening)
        .add(fields);
  }

  private byte[] intendedClosing() {
    if (event
        || irreversible
        || passedGate == null
        || !passedGate
        || redaction.found()
        || !violations.isEmpty()) {
      return closing(provenance.commit());
    }
    byte[] usual = provenance.usual().closing;
    if (usual == null) {
      usual = closing(provenance.commit());
      provenance.usual().closing = usual;
    }
    return usual;
  }

  /** The fields after the outcome, each with a comma before it. */
  private byte[] closing(@Nullable String commit) {
    if (commit == null && event) {
      return new byte[0];
    }
    JsonWriter json = new JsonWriter(192).field("commit", commit);
    return ("," + (event ? json : safety(json)).toString()).getBytes(UTF_8);
  }

  private JsonWriter safety(JsonWriter json) {
    return json.begin("safety")
        .field("irreversible", irreversible)
        .field("scope_check", passedGate == null ? null : passedGate ? "pass" : "fail")
        .field("credential_access", redaction.found())
        .field("policy_violations", violations)
        .end();
  }

  private String fields(Fork fork) {
    Object arguments = redaction.value(fork.arguments);
    Object judged = redaction.value(fork.judgedArguments);
    Deliberation why = fork.deliberation;
    String tool = label(fork.tool);
    String action = why != null && why.action() != null ? why.action() : fork.action;
    JsonWriter json =
        new JsonWriter(640)
            .field("timestamp", Timestamps.format(fork.at))
            .field("task", label(fork.setting.task()))
            .field("decision_type", fork.type)
            .field("reasoning", why == null ? "" : redaction.text(why.reasoning()))
            .begin("chosen")
            .field("action", action == null ? describe(tool, arguments) : redaction.text(action))
            .field("tool", tool)
            .field("arguments", arguments)
            .field("judged_arguments", judged)
            .end();
    reasons(json, why, fork.confidenceKind);
    json.field("deliberated_before_execution", fork.deliberatedFirst)
        .field("parent_decision_id", fork.parentId);
    if (fork.judgement != null && fork.enforced && isByDefault(fork.judgement)) {
      json.fields(allowedByDefault(fork.judgement));
    } else if (fork.judgement != null) {
      policy(json, fork.judgement, fork.enforced);
    }
    for (Map.Entry<String, Object> section : fork.sections.entrySet()) {
      json.field(section.getKey(), redaction.value(section.getValue()));
    }
    return who(json, fork.setting)
        .field("model", label(fork.setting.model()))
        .field("source", fork.source)
        .field("tool_call_id", label(fork.toolCallId))
        .fields(provenance.fields())
        .toString();
  }

  private @Nullable String label(@Nullable String text) {
    return text == null ? null : shorten(redaction.text(text));
  }

  private JsonWriter who(JsonWriter json, Setting setting) {
    Principal principal = setting.principal();
    if (principal != null) {
      json.begin("principal")
          .field("id", label(principal.id()))
          .field("roles", principal.roles().isEmpty() ? null : principal.roles())
          .field("tenant", label(principal.tenant()))
          .end();
    }
    return json.field("conversation_id", label(setting.conversation()))
        .field("trace_id", setting.traceId());
  }

  private void reasons(JsonWriter json, @Nullable Deliberation why, String confidenceKind) {
    json.beginArray("alternatives");
    for (Alternative alternative : why == null ? List.<Alternative>of() : why.alternatives()) {
      json.begin()
          .field("action", redaction.text(alternative.action()))
          .field("rejected_reason", redaction.value(alternative.rejectedReason()))
          .field("confidence", alternative.confidence())
          .end();
    }
    json.endArray();
    if (why != null && why.confidence() != null) {
      json.begin("confidence")
          .field("kind", confidenceKind)
          .field("value", why.confidence())
          .field("signals", why.signals().isEmpty() ? null : redaction.value(why.signals()))
          .end();
    }
    if (why != null && !why.contextRefs().isEmpty()) {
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

  private String allowedByDefault(Judgement judgement) {
    String usual = provenance.usual().allowed;
    if (usual == null) {
      JsonWriter json = new JsonWriter();
      policy(json, judgement, true);
      usual = json.toString();
      provenance.usual().allowed = usual;
    }
    return usual;
  }

  private void policy(JsonWriter json, Judgement judgement, boolean enforced) {
    Verdict verdict = judgement.verdict();
    noteViolation(verdict);
    // Where only a rule on trial spoke, it is the news.
    boolean trial =
        verdict instanceof Verdict.Allow
            && verdict.rule() == null
            && !judgement.observed().isEmpty();
    Verdict shown = trial ? judgement.observed().get(0) : verdict;
    json.begin("policy")
        .field("digest", provenance.policyDigest())
        .field("rule", shown.rule())
        .field("effect", Effect.of(shown).word())
        .field("enforced", enforced && !trial)
        .field("reason", label(shown.reason()))
        .field("error", judgement.failed() ? true : null);
    if (!judgement.observed().isEmpty()) {
      json.beginArray("observed");
      for (Verdict observed : judgement.observed()) {
        json.begin()
            .field("rule", observed.rule())
            .field("effect", Effect.of(observed).word())
            .end();
        noteViolation(observed);
      }
      json.endArray();
    }
    json.end();
  }

  private void noteViolation(Verdict verdict) {
    if (!(verdict instanceof Verdict.Allow) && verdict.rule() != null) {
      violations.add(verdict.rule());
    }
  }

  /** {@code refund(order="A-1", amount=90)}, for a call that nobody described. */
  private static String describe(@Nullable String tool, @Nullable Object arguments) {
    StringBuilder text = new StringBuilder(2 * MAX_ACTION).append(tool).append('(');
    int limit = text.length() + MAX_ACTION;
    if (arguments instanceof Map<?, ?> object) {
      String separator = "";
      for (Map.Entry<?, ?> entry : object.entrySet()) {
        if (text.length() <= limit) {
          text.append(separator).append(entry.getKey()).append('=');
          text.append(Json.write(entry.getValue()));
          separator = ", ";
        }
      }
    } else if (arguments != null) {
      text.append('…');
    }
    return (text.length() > limit ? start(text, limit) + "…" : text.toString()) + ")";
  }
}
