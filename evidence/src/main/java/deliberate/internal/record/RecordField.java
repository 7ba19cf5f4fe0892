package deliberate.internal.record;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a line, as {@code record.schema.json} has them. A {@code !} marks a required one.
 */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes once the constants are made.
public enum RecordField {
  LINE(null, "", Kind.OBJECT),
  SCHEMA_VERSION(LINE, "schema_version", Kind.TEXT),
  DECISION_ID(LINE, "decision_id!", Kind.PROSE),
  RUN_ID(LINE, "run_id!", Kind.TEXT),
  TIMESTAMP(LINE, "timestamp!", Kind.TIME),
  TASK(LINE, "task!", Kind.TEXT),
  TYPE(LINE, "decision_type", Kind.TEXT),
  REASONING(LINE, "reasoning!", Kind.PROSE),
  CHOSEN(LINE, "chosen!", Kind.OBJECT),
  ACTION(CHOSEN, "action!", Kind.TEXT),
  TOOL(CHOSEN, "tool", Kind.TEXT),
  ARGUMENTS(CHOSEN, "arguments", Kind.ANY),
  SERVER_NAME(CHOSEN, "server_name", Kind.TEXT),
  JUDGED_ARGUMENTS(CHOSEN, "judged_arguments", Kind.ANY),
  MCP(LINE, "mcp", Kind.ANY),
  PARAMETERS(LINE, "parameters", Kind.ANY),
  ALTERNATIVES(LINE, "alternatives!", Kind.OBJECTS),
  ALTERNATIVE_ACTION(ALTERNATIVES, "action!", Kind.PROSE),
  ALTERNATIVE_REASON(ALTERNATIVES, "rejected_reason", Kind.PROSE),
  ALTERNATIVE_CONFIDENCE(ALTERNATIVES, "confidence", Kind.FRACTION),
  CONFIDENCE(LINE, "confidence", Kind.OBJECT),
  CONFIDENCE_KIND(CONFIDENCE, "kind", Kind.PROSE),
  CONFIDENCE_VALUE(CONFIDENCE, "value", Kind.FRACTION),
  CONFIDENCE_SIGNALS(CONFIDENCE, "signals", Kind.ANY),
  STATUS(LINE, "outcome_status", Kind.TEXT, "success", "failure", "blocked", "unknown"),
  SUMMARY(LINE, "outcome_summary", Kind.PROSE),
  RESULT(LINE, "result", Kind.OBJECT),
  MASKED(RESULT, "masked", Kind.ANY),
  WITHHELD_BY(RESULT, "withheld_by", Kind.TEXT),
  RESULT_ENFORCED(RESULT, "enforced", Kind.FLAG),
  RESULT_OBSERVED(RESULT, "observed", Kind.ANY),
  COMMIT(LINE, "commit", Kind.TEXT),
  SAFETY(LINE, "safety", Kind.OBJECT),
  IRREVERSIBLE(SAFETY, "irreversible", Kind.FLAG),
  SCOPE_CHECK(SAFETY, "scope_check", Kind.TEXT, "pass", "fail"),
  CREDENTIAL_ACCESS(SAFETY, "credential_access", Kind.FLAG),
  VIOLATIONS(SAFETY, "policy_violations", Kind.TEXTS),
  APPROVAL(LINE, "human_approval", Kind.OBJECT),
  APPROVAL_ID(APPROVAL, "id", Kind.TEXT),
  APPROVAL_STATE(APPROVAL, "state", Kind.TEXT, "pending", "approved", "rejected", "expired"),
  ASSIGNEE(APPROVAL, "assignee", Kind.PROSE),
  APPROVAL_REASON(APPROVAL, "reason", Kind.PROSE),
  BLOCKER(APPROVAL, "blocker", Kind.ANY),
  APPROVER(APPROVAL, "approver", Kind.TEXT),
  APPROVER_VERIFIED(APPROVAL, "approver_verified", Kind.FLAG),
  CHOICE(APPROVAL, "choice", Kind.ANY),
  REPEAT(APPROVAL, "repeat", Kind.ANY),
  POLICY(LINE, "policy", Kind.OBJECT),
  DIGEST(POLICY, "digest", Kind.TEXT),
  RULE(POLICY, "rule", Kind.TEXT),
  EFFECT(POLICY, "effect", Kind.TEXT, "allow", "require_approval", "deny"),
  ENFORCED(POLICY, "enforced", Kind.FLAG),
  RULE_REASON(POLICY, "reason", Kind.PROSE),
  RULE_ERROR(POLICY, "error", Kind.FLAG),
  OBSERVED(POLICY, "observed", Kind.OBJECTS),
  OBSERVED_RULE(OBSERVED, "rule", Kind.TEXT),
  OBSERVED_EFFECT(OBSERVED, "effect", Kind.TEXT, "allow", "require_approval", "deny"),
  SHADOW(LINE, "shadow", Kind.OBJECT),
  SHADOW_VERSION(SHADOW, "version", Kind.COUNT),
  SHADOW_EFFECT(SHADOW, "effect", Kind.TEXT, "allow", "require_approval", "deny"),
  SHADOW_RULE(SHADOW, "rule", Kind.TEXT),
  DELIBERATED_FIRST(LINE, "deliberated_before_execution", Kind.FLAG),
  PARENT(LINE, "parent_decision_id", Kind.TEXT),
  PREVIOUS_RUN(LINE, "previous_run_id", Kind.TEXT),
  GIT(LINE, "git", Kind.OBJECT),
  GIT_COMMIT(GIT, "commit", Kind.TEXT),
  BRANCH(GIT, "branch", Kind.TEXT),
  CI(LINE, "ci", Kind.ANY),
  PRINCIPAL(LINE, "principal", Kind.OBJECT),
  PRINCIPAL_ID(PRINCIPAL, "id", Kind.TEXT),
  ROLES(PRINCIPAL, "roles", Kind.TEXTS),
  TENANT(PRINCIPAL, "tenant", Kind.PROSE),
  CONVERSATION(LINE, "conversation_id", Kind.TEXT),
  TRACE_ID(LINE, "trace_id", Kind.PROSE),
  LABELS(LINE, "labels", Kind.ANY),
  HOST(LINE, "host", Kind.ANY),
  AGENT_VERSION(LINE, "agent_version", Kind.ANY),
  MODEL(LINE, "model", Kind.PROSE),
  AGENT(LINE, "agent", Kind.TEXT),
  SOURCE(LINE, "source", Kind.TEXT),
  TOOL_CALL_ID(LINE, "tool_call_id", Kind.PROSE),
  DURATION(LINE, "duration_ms", Kind.COUNT),
  CONTEXT_REFS(LINE, "context_refs", Kind.ANY),
  DECISION(LINE, "decision", Kind.OBJECT),
  DECISION_OUTCOME(DECISION, "outcome", Kind.TEXT),
  ACTOR(LINE, "actor", Kind.OBJECT),
  ACTOR_NAME(ACTOR, "name", Kind.TEXT),
  ACTOR_VERIFIED(ACTOR, "verified", Kind.FLAG),
  SEAL(LINE, "seal", Kind.OBJECT),
  SEAL_FORKS(SEAL, "forks", Kind.COUNT),
  RECOVERED(SEAL, "recovered", Kind.FLAG),
  HOOKED(SEAL, "hooked", Kind.OBJECTS),
  HOOKED_NAME(HOOKED, "name", Kind.TEXT),
  HOOKED_VERSION(HOOKED, "version", Kind.TEXT),
  SEQ(LINE, "seq", Kind.COUNT),
  PREV_HASH(LINE, "prev_hash", Kind.TEXT),
  ERASURES(LINE, "erasures", Kind.OBJECTS),
  ERASURE_EVENT(ERASURES, "event", Kind.TEXT),
  ERASURE_OLD_HASH(ERASURES, "old_hash", Kind.TEXT),
  SIGNATURE(LINE, "signature", Kind.OBJECT);

  /** What a field holds. A brief read checks {@code PROSE} and {@code ANY} and keeps neither. */
  enum Kind {
    TEXT("a string"),
    PROSE("a string"),
    TEXTS("a list of strings"),
    TIME("a timestamp such as 2026-04-01T09:30:00Z"),
    FLAG("true or false"),
    COUNT("a whole number, 0 or more"),
    FRACTION("a number from 0 to 1"),
    OBJECT("an object"),
    OBJECTS("a list of objects"),
    ANY("any value");

    final String description;

    Kind(String description) {
      this.description = description;
    }
  }

  static final int COUNT = values().length;

  final @Nullable RecordField parent;
  final String key;
  final boolean required;
  final Kind kind;
  final List<String> choices;
  final Map<String, RecordField> children = new HashMap<>();
  final List<RecordField> requiredChildren = new ArrayList<>();

  RecordField(@Nullable RecordField parent, String key, Kind kind, String... choices) {
    this.parent = parent;
    this.required = key.endsWith("!");
    this.key = key.replace("!", "");
    this.kind = kind;
    this.choices = List.of(choices);
    if (parent != null) {
      parent.children.put(this.key, this);
      if (required) {
        parent.requiredChildren.add(this);
      }
    }
  }

  /** The dotted name, such as {@code chosen.tool}. */
  public String path() {
    return parent == null || parent == LINE ? key : parent.path() + "." + key;
  }

  /** This field's place in an array of a line's values. It is never stored. */
  @SuppressWarnings("EnumOrdinal")
  int slot() {
    return ordinal();
  }
}
