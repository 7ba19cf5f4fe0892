package deliberate.internal.erasure;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.journal.format.Sha256;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.signing.SealSignature;
import deliberate.internal.signing.SigningKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sealed run with a value replaced. It has the same lines, chained afresh, and its seal says
 * under {@code erasures} which run it replaces and which event vouches for that.
 */
public record ErasedRun(List<byte[]> lines) {
  /** The {@code decision_type} of the event. */
  public static final String EVENT = "erase";

  private static final JsonShape LINE =
      JsonShape.of(
          """
          schema_version decision_id run_id parent_decision_id previous_run_id timestamp
          decision_type chosen.tool chosen.server_name outcome_status source agent_version
          policy.digest policy.rule policy.effect policy.observed shadow safety result
          human_approval.id human_approval.state human_approval.blocker confidence.kind
          decision.name decision.version decision.risk decision.strategy decision.outcome
          decision.receipt_id mcp parameters definition.tool definition.server change pruned
          prev_hash seal erasures signature
          """,
          """
          chosen.arguments chosen.judged_arguments confidence.signals context_refs labels
          decision.evidence
          """);

  /**
   * Rewrites a run for the erasure that is on record in {@code event}.
   *
   * @param sealed the lines of a run whose chain holds
   * @param key signs the new seal; null for a run that was not signed
   */
  public static ErasedRun of(
      List<byte[]> sealed, ErasedValue value, String event, @Nullable SigningKey key) {
    List<byte[]> lines = new ArrayList<>();
    String oldHash = Sha256.hex(sealed.get(sealed.size() - 1));
    for (int i = 0; i < sealed.size(); i++) {
      boolean isSeal = i == sealed.size() - 1;
      String text = new String(sealed.get(i), UTF_8);
      String was = isSeal ? SealSignature.unsigned(text).strip() : text;
      String line = erased(was, value);
      if (i > 0) {
        line = line.replace(link(sealed.get(i - 1)), link(lines.get(i - 1)));
      }
      if (isSeal) {
        line = withErasure(line, event, oldHash);
        line = key == null ? line : SealSignature.sign(line, key);
      }
      lines.add(line.getBytes(UTF_8));
    }
    return new ErasedRun(lines);
  }

  /** One record with the value replaced, and its link as it was. */
  public static String erased(String line, ErasedValue value) {
    if (!value.isIn(line)) {
      return line;
    }
    Object tool = Json.at(parse(line), "chosen", "tool");
    return value.erasedFrom(
        line, tool == null ? LINE : LINE.keepingStart("chosen.action", tool + "("));
  }

  /** Whether a seal says that its run has taken the place of the one with this hash. */
  public static boolean replaces(byte[] seal, String oldHash) {
    return Json.at(parse(new String(seal, UTF_8)), "erasures") instanceof List<?> erasures
        && erasures.stream().anyMatch(each -> oldHash.equals(Json.at(each, "old_hash")));
  }

  public String newHash() {
    return Sha256.hex(lines.get(lines.size() - 1));
  }

  private static String link(byte[] previous) {
    return "\"prev_hash\":\"" + Sha256.hex(previous) + "\"";
  }

  /** The list is the last field but for the signature. */
  private static String withErasure(String seal, String event, String oldHash) {
    String entry = Json.write(Json.object("event", event, "old_hash", oldHash));
    return Json.at(parse(seal), "erasures") == null
        ? seal.substring(0, seal.length() - 1) + ",\"erasures\":[" + entry + "]}"
        : seal.substring(0, seal.length() - 2) + "," + entry + "]}";
  }

  private static @Nullable Object parse(String line) {
    try {
      return Json.parse(line);
    } catch (JsonException notARecord) {
      return null;
    }
  }
}
