package deliberate.internal.journal.format;

import deliberate.api.Principal;
import deliberate.internal.json.JsonLine;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.redaction.Redaction;
import org.jspecify.annotations.Nullable;

/** The fields that one run's lines repeat, kept so that they are redacted and encoded once. */
public final class RunConstants {
  /** The fields of one setting: its {@code task}, and the rest. */
  record Encoded(RecordContext context, String source, JsonLine task, JsonLine rest) {}

  private volatile @Nullable Encoded last;

  Encoded of(RecordContext context, String source, Redaction redaction, ProcessFields process) {
    Encoded kept = last;
    // A secret that this record has shown may be echoed in the task.
    if (kept != null
        && !redaction.found()
        && kept.source().equals(source)
        && kept.context().isSameAs(context)) {
      return kept;
    }
    JsonWriter task =
        new JsonWriter(new JsonLine(64)).field("task", Excerpts.of(context.task(), redaction));
    JsonWriter rest = new JsonWriter(new JsonLine(192));
    Principal principal = context.principal();
    if (principal != null) {
      rest.begin("principal")
          .field("id", Excerpts.of(principal.id(), redaction))
          .field("roles", principal.roles().isEmpty() ? null : principal.roles())
          .field("tenant", Excerpts.of(principal.tenant(), redaction))
          .end();
    }
    rest.field("conversation_id", Excerpts.of(context.conversation(), redaction))
        .field("trace_id", context.traceId())
        .field("model", Excerpts.of(context.model(), redaction))
        .field("agent", Excerpts.of(context.agent(), redaction))
        .field("source", source)
        .fields(process.fields());
    Encoded fresh = new Encoded(context, source, task.line(), rest.line());
    if (!redaction.found()) {
      last = fresh;
    }
    return fresh;
  }
}
