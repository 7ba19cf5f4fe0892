package deliberate.internal.journal.format;

import deliberate.api.Outcome;
import deliberate.internal.json.JsonLine;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.redaction.Redaction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fork as redacted JSON, lacking only its outcome. */
public final class RedactedFork {
  /** Readers take lines of 32 MiB; the rest is room for the outcome. */
  private static final int MAX_BYTES = 31 << 20;

  /** Room for the {@code seq}, hash and end that the chain adds to a line. */
  private static final int CHAIN_BYTES = 112;

  public final String id;
  public final String runId;
  public final boolean event;
  public final boolean important;
  public final Redaction redaction;

  private final ProcessFields process;
  private final boolean irreversible;
  private final @Nullable Boolean passedGate;
  private final List<String> violations;
  private final JsonLine intent;

  /** Where in the intent the outcome belongs. */
  private final int gap;

  /** The last fields as the intent has them, until the outcome shows a secret or a commit. */
  private final JsonLine closing;

  private final boolean foundSecret;

  private volatile @Nullable Object result;

  public RedactedFork(
      Fork fork, String runId, Redaction redaction, ProcessFields process, RunConstants constants) {
    this.id = fork.id;
    this.runId = runId;
    this.event = fork.event;
    this.important = fork.isImportant();
    this.redaction = redaction;
    this.process = process;
    this.irreversible = fork.irreversible;
    this.passedGate = fork.passedGate;
    JsonLine line = opening(id, runId);
    violations = new ForkFields(fork, redaction, process, line).write(constants);
    if (line.size() > MAX_BYTES) {
      line = opening(id, runId);
      new ForkFields(fork.abridged(redaction), redaction, process, line).write(constants);
    }
    intent = line;
    gap = intent.size();
    foundSecret = redaction.found();
    closing = intendedClosing();
    intent.add(closing).add('}').add('\n');
  }

  /** How every line starts. */
  static JsonLine opening(String decisionId, String runId) {
    return new JsonLine(1_024)
        .ascii("{\"schema_version\":\"0.1\",\"decision_id\":\"")
        .ascii(decisionId)
        .ascii("\",\"run_id\":\"")
        .ascii(runId)
        .add('"');
  }

  /** The record without an outcome, as a whole line of the intent log. */
  public JsonLine intent() {
    return intent;
  }

  public void describeResult(@Nullable Object json) {
    result = json;
  }

  /** The record without its place in the chain or its closing brace. */
  public JsonLine finish(Outcome outcome, @Nullable Long durationMillis) {
    JsonLine line = new JsonLine(intent.size() + 128 + CHAIN_BYTES).add(intent.bytes(), gap);
    outcome(line, outcome, redaction);
    if (result != null) {
      new JsonWriter(line).field("result", result);
    }
    if (durationMillis != null) {
      line.ascii(",\"duration_ms\":").ascii(durationMillis.toString());
    }
    String commit = outcome.commit();
    boolean asIntended = commit == null && redaction.found() == foundSecret;
    return line.add(asIntended ? closing : closing(commit == null ? process.commit() : commit));
  }

  static void outcome(JsonLine open, Outcome outcome, Redaction redaction) {
    open.ascii(",\"outcome_status\":\"").ascii(word(outcome.status())).add('"');
    String summary = Excerpts.of(outcome.summary(), redaction);
    if (summary != null) {
      open.ascii(",\"outcome_summary\":").quote(summary);
    }
  }

  /** A status as {@code outcome_status} has it. */
  public static String word(Outcome.Status status) {
    return switch (status) {
      case SUCCESS -> "success";
      case FAILURE -> "failure";
      case BLOCKED -> "blocked";
      case UNKNOWN -> "unknown";
    };
  }

  private JsonLine intendedClosing() {
    if (event
        || irreversible
        || passedGate == null
        || !passedGate
        || foundSecret
        || !violations.isEmpty()) {
      return closing(process.commit());
    }
    JsonLine usual = process.usualEnding().get();
    if (usual == null) {
      usual = closing(process.commit());
      process.usualEnding().set(usual);
    }
    return usual;
  }

  private JsonLine closing(@Nullable String commit) {
    JsonWriter json = new JsonWriter(new JsonLine(192)).field("commit", commit);
    if (!event) {
      json.begin("safety")
          .field("irreversible", irreversible)
          .field("scope_check", passedGate == null ? null : passedGate ? "pass" : "fail")
          .field("credential_access", redaction.found())
          .field("policy_violations", violations)
          .end();
    }
    return json.line();
  }
}
