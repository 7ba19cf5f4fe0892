package deliberate.internal.audit;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.doctor.HealthChecklist.Item;
import deliberate.internal.doctor.HealthChecklist.Level;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.ledger.StoredCheckpoint;
import deliberate.internal.store.StoreException;
import deliberate.internal.text.ReadableNumbers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code doctor} and the console say of the last audit and the newest checkpoint. */
public final class LedgerChecklist {
  public static final String UNSIGNED =
      "An unsigned run cannot show who wrote it: anyone who can write to the store can rewrite it,"
          + " with its ledger entries, and only a checkpoint that was kept elsewhere would tell";

  public static final String NO_KEPT_CHECKPOINT =
      "Without a kept checkpoint, an audit cannot tell a ledger that was rebuilt by the key's holder,"
          + " or rolled back together with its runs";

  private LedgerChecklist() {}

  public static List<Item> of(Ledger ledger) {
    try {
      StoredCheckpoint newest = StoredCheckpoint.newest(ledger);
      List<Item> items = new ArrayList<>();
      items.add(audit(AuditResult.last(ledger)));
      items.add(checkpoint(newest));
      if (newest == null || !newest.isSigned()) {
        String fix = "run `deliberate keygen`, and set journal.signing_key in every process";
        items.add(new Item("signing", Level.WARN, UNSIGNED, fix));
      }
      return items;
    } catch (IOException | StoreException.Damaged e) {
      String finding = "The ledger cannot be read: " + e.getMessage();
      return List.of(new Item("audit", Level.FAIL, finding, "run `deliberate audit`"));
    }
  }

  private static Item audit(@Nullable AuditResult last) {
    if (last == null) {
      String finding = "No audit has looked for missing or changed runs";
      return new Item("audit", Level.WARN, finding, "run `deliberate audit`");
    }
    String start = "The last audit, at " + ReadableNumbers.time(last.at()) + " UTC, ";
    if (last.problems() > 0) {
      String finding = start + "found " + count(last.problems(), "problem");
      return new Item("audit", Level.FAIL, finding, "run `deliberate audit` to list them");
    }
    String finding =
        start
            + "passed "
            + count(last.runs(), "run")
            + (last.withKeys() ? "" : ". It was given no key, so it did not check who signed them")
            + (last.withKeptCheckpoint() ? "" : ". " + NO_KEPT_CHECKPOINT);
    return new Item("audit", Level.OK, finding, null);
  }

  private static Item checkpoint(@Nullable StoredCheckpoint newest) {
    if (newest == null) {
      String finding = "The ledger has no checkpoint yet";
      return new Item("checkpoint", Level.WARN, finding, "run `deliberate checkpoint`");
    }
    String finding =
        "The newest checkpoint, made at %s UTC, covers %d %s and is %s"
            .formatted(
                ReadableNumbers.time(newest.made()),
                newest.size(),
                newest.size() == 1 ? "entry" : "entries",
                newest.isSigned() ? "signed" : "not signed");
    return new Item("checkpoint", Level.OK, finding, null);
  }
}
