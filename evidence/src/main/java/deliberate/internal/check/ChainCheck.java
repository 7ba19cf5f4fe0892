package deliberate.internal.check;

import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunLine;
import deliberate.internal.signing.SealSignature;
import deliberate.internal.signing.VerifyingKey;
import org.jspecify.annotations.Nullable;

/** Follows a run's hash chain to its seal. */
final class ChainCheck {
  private final RunProblems problems;
  private @Nullable RunLine previous;
  private long expectedSeq = 1;
  private long forks;
  private boolean chained;
  private boolean broken;
  private @Nullable RunLine seal;
  private @Nullable VerifyingKey signer;

  ChainCheck(RunProblems problems) {
    this.problems = problems;
  }

  void add(RunLine line) {
    ParsedRecord entry = line.entry();
    if (seal != null && chained) {
      broken(line, "this line was added after the seal on line " + seal.number());
    } else if (entry != null) {
      link(line, entry);
      forks += entry.isFork() ? 1 : 0;
      if (entry.isSeal()) {
        seal(line, entry);
      }
    } else if (chained && !line.isTorn()) {
      broken = true;
    }
    Number seq = entry == null ? null : entry.number(RecordField.SEQ);
    expectedSeq = (seq == null ? expectedSeq : seq.longValue()) + 1;
    previous = line;
  }

  /** Notes that the rest of the file could not be followed. */
  void abandon() {
    broken = true;
  }

  String lastHash() {
    return previous == null ? "" : previous.hash();
  }

  boolean isSealed() {
    return seal != null;
  }

  @Nullable VerifyingKey signer() {
    return signer;
  }

  RunIntegrity integrity() {
    if (broken) {
      return RunIntegrity.BROKEN;
    }
    if (!chained && previous != null && !(previous.isTorn() && expectedSeq == 2)) {
      return RunIntegrity.UNCHAINED;
    }
    return seal == null
        ? RunIntegrity.OPEN
        : signer == null ? RunIntegrity.SEALED : RunIntegrity.SIGNED;
  }

  private void link(RunLine line, ParsedRecord entry) {
    Number seq = entry.number(RecordField.SEQ);
    boolean first = !chained;
    chained |= seq != null || entry.has(RecordField.PREV_HASH);
    if (!chained) {
      return;
    }
    if (seq == null) {
      broken(line, "this line has no seq, so it was added or changed");
    } else if (seq.longValue() != expectedSeq) {
      String cause = "a line was removed, added or moved";
      broken(line, "seq is " + seq + " where " + expectedSeq + " belongs: " + cause);
    } else if (previous == null) {
      if (entry.has(RecordField.PREV_HASH)) {
        broken(line, "the first line has a prev_hash, so lines before it were removed");
      }
    } else if (!entry.is(RecordField.PREV_HASH, previous.hash())) {
      String cause = "one of the two was changed";
      broken(line, "prev_hash is not the hash of line " + previous.number() + ": " + cause);
    } else if (first) {
      broken(line, "the lines before this one are not part of the chain");
    }
  }

  private void seal(RunLine line, ParsedRecord entry) {
    seal = line;
    Number counted = entry.number(RecordField.SEAL_FORKS);
    if (counted != null && counted.longValue() != forks && !broken) {
      broken(line, "the seal counts " + counted + " forks, and the file has " + forks);
    }
    if (entry.has(RecordField.SIGNATURE)) {
      signer = SealSignature.signer(line.bytes());
      if (signer == null) {
        broken(line, "the seal does not match its signature");
      }
    }
  }

  private void broken(RunLine line, String cause) {
    broken = true;
    problems.error(line.number(), "broken chain: " + cause);
  }
}
