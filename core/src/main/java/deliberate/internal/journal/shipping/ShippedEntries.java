package deliberate.internal.journal.shipping;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import deliberate.internal.journal.format.ProcessFields;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.journal.shipping.FleetStore.Part;
import deliberate.internal.ledger.LedgerEntry;
import java.util.ArrayList;
import java.util.List;

/**
 * What a fleet's ledger says of lines that arrive. The store enters it in the transaction that
 * takes the lines, so no crash leaves a copy unlisted or a listed run with no copy.
 */
public final class ShippedEntries {
  private ShippedEntries() {}

  public static List<LedgerEntry> of(Part part) {
    List<LedgerEntry> entries = new ArrayList<>(2);
    byte[] last = part.lines().get(part.lines().size() - 1);
    boolean isFirstRelease = ProcessFields.areOfFirstRelease(new String(last, ISO_8859_1));
    if (part.offset() == 0 && !isFirstRelease) {
      entries.add(new LedgerEntry.Opened(part.runId()));
    }
    if (part.sealed()) {
      String hash = Sha256.hex(last);
      entries.add(
          isFirstRelease
              ? new LedgerEntry.Adopted(part.runId(), hash)
              : new LedgerEntry.Sealed(part.runId(), hash));
    }
    return entries;
  }

  /** For an ending that stands in for the one which a vanished writer never shipped. */
  public static LedgerEntry ofStandIn(Part ending) {
    List<byte[]> lines = ending.lines();
    return new LedgerEntry.Sealed(
        ending.runId(),
        Sha256.hex(lines.get(lines.size() - 1)),
        LocalRuns.field(lines.get(0), "prev_hash") instanceof String hash ? hash : "");
  }
}
