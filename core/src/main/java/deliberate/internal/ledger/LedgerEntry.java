package deliberate.internal.ledger;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One line of the ledger, which holds only ids and hashes. A run's hash is the SHA-256, in hex, of
 * its last line without the line end. Through the chain, that fixes every line before it.
 *
 * <p>A crash can leave an entry twice, so a reader takes a repeat as no news.
 */
public sealed interface LedgerEntry {
  String run();

  /** The entry as it is stored. Its UTF-8 bytes are a leaf of the tree. */
  String line();

  record Opened(String run) implements LedgerEntry {
    @Override
    public String line() {
      return start("opened", run) + "}";
    }
  }

  /**
   * A run that is complete.
   *
   * @param standInAfter null unless the fleet ended the run because its writer vanished. It is then
   *     the hash of the last line that the writer shipped, or empty if there was none.
   */
  record Sealed(String run, String hash, @Nullable String standInAfter) implements LedgerEntry {
    public Sealed(String run, String hash) {
      this(run, hash, null);
    }

    @Override
    public String line() {
      String standIn = standInAfter == null ? "" : field("stand_in_after", standInAfter);
      return start("sealed", run) + field("hash", hash) + standIn + "}";
    }
  }

  /** A sealed run of the first release, which kept no ledger. */
  record Adopted(String run, String hash) implements LedgerEntry {
    @Override
    public String line() {
      return start("adopted", run) + field("hash", hash) + "}";
    }
  }

  /** Entered before the run is removed. {@code event} is the run that says who did it, and why. */
  record Pruned(String run, String event) implements LedgerEntry {
    @Override
    public String line() {
      return start("pruned", run) + field("event", event) + "}";
    }
  }

  /** Entered before the run is replaced. {@code event} is the run that vouches for the change. */
  record Erased(String run, String oldHash, String newHash, String event) implements LedgerEntry {
    @Override
    public String line() {
      return start("erased", run)
          + field("old_hash", oldHash)
          + field("new_hash", newHash)
          + field("event", event)
          + "}";
    }
  }

  /** Returns null for a line that is no entry. */
  static @Nullable LedgerEntry parse(String line) {
    try {
      Map<String, @Nullable Object> json = Json.parseObject(line);
      String run = text(json, "run");
      return switch (text(json, "type")) {
        case "opened" -> new Opened(run);
        case "sealed" ->
            new Sealed(
                run,
                text(json, "hash"),
                json.get("stand_in_after") instanceof String hash ? hash : null);
        case "adopted" -> new Adopted(run, text(json, "hash"));
        case "pruned" -> new Pruned(run, text(json, "event"));
        case "erased" ->
            new Erased(run, text(json, "old_hash"), text(json, "new_hash"), text(json, "event"));
        default -> null;
      };
    } catch (JsonException | IllegalArgumentException damaged) {
      return null;
    }
  }

  private static String text(Map<String, @Nullable Object> json, String name) {
    if (json.get(name) instanceof String text) {
      return text;
    }
    throw new IllegalArgumentException("no " + name);
  }

  private static String start(String type, String run) {
    return "{\"type\":\"" + type + "\"" + field("run", run);
  }

  /** A run's id can be any file's name, and a brace must only ever start an entry. */
  private static String field(String name, String value) {
    return ",\"" + name + "\":" + Json.write(value).replace("{", "\\u007b");
  }
}
