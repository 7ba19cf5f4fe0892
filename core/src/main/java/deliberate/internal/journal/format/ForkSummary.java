package deliberate.internal.journal.format;

import deliberate.api.Principal;
import deliberate.api.Verdict;
import deliberate.internal.json.Json;
import deliberate.internal.policy.Effect;
import deliberate.internal.redaction.Redaction;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A line's chief fields, redacted and flat, under the names that an approval's event has. */
public final class ForkSummary {
  private static final int MAX_ARGUMENTS = 16_000;

  private ForkSummary() {}

  /** {@code more} has names and values in turn. Those that are not null replace the line's. */
  public static Map<String, Object> of(
      Fork fork, String runId, Redaction redaction, @Nullable Object... more) {
    // First, so that a secret among them is also taken out of the texts below.
    Object arguments = redaction.value(fork.arguments);
    redaction.value(fork.judgedArguments);
    RecordContext context = fork.context;
    Principal principal = context.principal();
    Fork.Judged judged = fork.judged;
    Verdict verdict = judged == null ? null : judged.judgement().verdict();
    Map<String, Object> texts =
        Json.object(
            "tool",
            fork.tool,
            "server_name",
            fork.serverName,
            "action",
            fork.action,
            "rule",
            verdict == null ? null : verdict.rule(),
            "reason",
            verdict == null ? null : verdict.reason(),
            "task",
            fork.event ? null : context.task(),
            "reasoning",
            fork.deliberation == null ? null : fork.deliberation.reasoning(),
            "conversation_id",
            context.conversation(),
            "agent",
            context.agent(),
            "model",
            context.model(),
            "tool_call_id",
            fork.toolCallId);
    texts.putAll(Json.object(more));
    Map<String, Object> summary = new LinkedHashMap<>();
    texts.forEach((name, text) -> summary.put(name, Excerpts.of(text.toString(), redaction)));
    summary.putAll(
        Json.object(
            "arguments", Json.write(arguments).length() > MAX_ARGUMENTS ? null : arguments,
            "principal", principal == null ? null : describe(principal, redaction),
            "effect", verdict == null ? null : Effect.of(verdict).word(),
            "enforced", judged == null ? null : judged.enforced(),
            "policy_digest", judged == null ? null : judged.by().digest(),
            "source", fork.event ? null : fork.source,
            "trace_id", context.traceId(),
            "run_id", runId,
            "decision_id", fork.id));
    fork.sections.forEach(
        (name, section) -> {
          Object clean = redaction.value(section);
          Map<String, @Nullable Object> fields = Json.asObject(clean);
          if (fork.event && fields != null && !name.equals("actor")) {
            fields.forEach(summary::putIfAbsent);
          } else if (name.equals("actor") || name.equals("human_approval")) {
            summary.put(name, clean);
          }
        });
    return summary;
  }

  private static Map<String, Object> describe(Principal principal, Redaction redaction) {
    return Json.object(
        "id", Excerpts.of(principal.id(), redaction),
        "roles", principal.roles(),
        "tenant", Excerpts.of(principal.tenant(), redaction));
  }
}
