package deliberate.internal.audit;

import deliberate.internal.journal.format.Timestamps;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.text.JsonFields;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How an audit ended. The last one is kept for {@code doctor} and the console, and is no proof. */
public record AuditResult(
    Instant at, long runs, long problems, boolean withKeys, boolean withKeptCheckpoint) {
  private static final String KEY = "ledger/last-audit";

  public JsonFields json() {
    return new JsonFields()
        .with("audited", Timestamps.format(at))
        .with("ok", problems == 0)
        .with("runs", runs)
        .with("problems", problems)
        .with("with_keys", withKeys)
        .with("with_kept_checkpoint", withKeptCheckpoint);
  }

  public void keep(Ledger ledger) {
    ledger.documents().update(transaction -> transaction.put(KEY, Json.write(json()), null));
  }

  /** Null if there has been no audit. */
  static @Nullable AuditResult last(Ledger ledger) throws IOException {
    String document = ledger.documents().get(KEY);
    if (document == null) {
      return null;
    }
    try {
      Map<String, @Nullable Object> json = Json.parseObject(document);
      return new AuditResult(
          Instant.parse(String.valueOf(json.get("audited"))),
          Long.parseLong(String.valueOf(json.get("runs"))),
          Long.parseLong(String.valueOf(json.get("problems"))),
          Boolean.TRUE.equals(json.get("with_keys")),
          Boolean.TRUE.equals(json.get("with_kept_checkpoint")));
    } catch (JsonException | NumberFormatException | DateTimeParseException e) {
      throw new IOException("the result of the last audit is damaged: " + e.getMessage(), e);
    }
  }
}
