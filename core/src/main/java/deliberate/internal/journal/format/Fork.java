package deliberate.internal.journal.format;

import deliberate.internal.json.Json;
import deliberate.internal.policy.Judgement;
import deliberate.internal.redaction.Redaction;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A line on its way to the journal, unredacted. One thread fills it in, step by step. */
public final class Fork {
  record Judged(Judgement judgement, PolicyText by, boolean enforced) {}

  final String id;
  final Instant at;
  final RecordContext context;
  final String source;
  final Map<String, Object> sections = new LinkedHashMap<>();
  Map<String, Object> hashes = Map.of();
  String type = DecisionType.OBSERVED.word();
  String confidenceKind = "self_report";
  boolean event;
  @Nullable String action;
  @Nullable String tool;
  @Nullable String serverName;
  @Nullable String toolCallId;
  @Nullable Object arguments;
  @Nullable Object judgedArguments;
  @Nullable Deliberation deliberation;
  @Nullable Boolean deliberatedFirst;
  @Nullable String parentId;
  @Nullable Judged judged;
  @Nullable Boolean passedGate;
  boolean irreversible;

  public Fork(String id, Instant at, RecordContext context, String source) {
    this.id = id;
    this.at = at;
    this.context = context;
    this.source = source;
  }

  public String id() {
    return id;
  }

  public String task() {
    return context.task();
  }

  /** Its {@code decision_type}. */
  public String type() {
    return type;
  }

  public Instant at() {
    return at;
  }

  public Fork type(DecisionType type) {
    this.type = type.word();
    return this;
  }

  /** Makes this an event, which is no fork: it has an actor and no tool. */
  public Fork event(String type, String action, String actor, boolean verified) {
    this.type = type;
    this.action = action;
    this.event = true;
    return section("actor", Json.object("name", actor, "verified", verified));
  }

  /** Sets what was chosen; {@code arguments} is a JSON object, or raw text. */
  public Fork call(@Nullable String tool, @Nullable Object arguments, @Nullable String toolCallId) {
    this.tool = tool;
    this.arguments = arguments;
    this.toolCallId = toolCallId;
    return this;
  }

  public Fork serverName(@Nullable String serverName) {
    this.serverName = serverName;
    return this;
  }

  public Fork judgedArguments(Map<String, @Nullable Object> judgedArguments) {
    this.judgedArguments = judgedArguments;
    return this;
  }

  public Fork deliberation(@Nullable Deliberation deliberation) {
    this.deliberation = deliberation;
    return this;
  }

  /** For a confidence that is not self-report. */
  public Fork confidenceKind(String kind) {
    this.confidenceKind = kind;
    return this;
  }

  public Fork deliberatedFirst(boolean deliberatedFirst) {
    this.deliberatedFirst = deliberatedFirst;
    return this;
  }

  public Fork parent(@Nullable String decisionId) {
    this.parentId = decisionId;
    return this;
  }

  public Fork judgement(Judgement judgement, PolicyText by, boolean enforced) {
    judged = new Judged(judgement, by, enforced);
    return this;
  }

  /** The policy that the line names, if one judged it. */
  public @Nullable PolicyText policy() {
    return judged == null ? null : judged.by();
  }

  public Fork passedGate(boolean passedGate) {
    this.passedGate = passedGate;
    return this;
  }

  public Fork irreversible(boolean irreversible) {
    this.irreversible = irreversible;
    return this;
  }

  /** Adds a top-level field, such as {@code human_approval}. It is redacted like the rest. */
  public Fork section(String name, Object json) {
    sections.put(name, json);
    return this;
  }

  /** Adds a field of only ids and hashes, which no pattern under {@code redact} may change. */
  public Fork hashes(String name, Object json) {
    hashes = Map.of(name, json);
    return this;
  }

  /** Puts excerpts in place of the parts that have no limit of their own. */
  Fork abridged(Redaction redaction) {
    if (arguments != null) {
      arguments = Excerpts.shorten(Json.write(redaction.value(arguments)));
    }
    judgedArguments = null;
    if (deliberation != null) {
      String chosen = Excerpts.of(deliberation.action(), redaction);
      String why = Excerpts.shorten(redaction.text(deliberation.reasoning()));
      deliberation = new Deliberation(chosen, why, List.of(), deliberation.confidence());
    }
    return this;
  }

  /** Whether {@code sync: important} forces this line to disk. */
  boolean isImportant() {
    return event || irreversible || sections.containsKey("human_approval");
  }
}
