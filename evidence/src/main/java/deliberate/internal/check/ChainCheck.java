package deliberate.internal.check;

import deliberate.internal.record.Entry;
import deliberate.internal.record.Field;
import deliberate.internal.record.Line;
import deliberate.internal.signing.SealSignature;
import deliberate.internal.signing.VerifyingKey;
import org.jspecify.annotations.Nullable;

/** Follows a run's hash chain to its seal. */
final class ChainCheck {
  private final Findings findings;
  private @Nullable Line previous;
  private long expectedSeq = 1;
  private long forks;
  private boolean chained;
  private boolean broken;
  private @Nullable Line seal;
  private @Nullable VerifyingKey signer;

  ChainCheck(Findings findings) {
    this.findings = findings;
  }

  void add(Line line) {
    Entry entry = line.entry();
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
    Number seq = entry == null ? null : entry.number(Field.SEQ);
    expectedSeq = (seq == null ? expectedSeq : seq.longValue()) + 1;
    previous = line;
  }

  /** Notes that the rest of the file could not be followed. */
  void abandon() {
    broken = true;
  }

  boolean isSealed() {
    return seal != null;
  }

  @Nullable VerifyingKey signer() {
    return signer;
  }

  Integrity integrity() {
    if (broken) {
      return Integrity.BROKEN;
    }
    if (!chained && previous != null && !(previous.isTorn() && expectedSeq == 2)) {
      return Integrity.UNCHAINED;
    }
    return seal == null ? Integrity.OPEN : signer == null ? Integrity.SEALED : Integrity.SIGNED;
  }

  private void link(Line line, Entry entry) {
    Number seq = entry.number(Field.SEQ);
    boolean first = !chained;
    chained |= seq != null || entry.has(Field.PREV_HASH);
    if (!chained) {
      return;
    }
    if (seq == null) {
      broken(line, "this line has no seq, so it was added or changed");
    } else if (seq.longValue() != expectedSeq) {
      broken(
          line,
          "seq is "
              + seq
              + " where "
              + expectedSeq
              + " belongs: a line was removed, added or moved");
    } else if (previous == null) {
      if (entry.has(Field.PREV_HASH)) {
        broken(line, "the first line has a prev_hash, so lines before it were removed");
      }
    } else if (!entry.is(Field.PREV_HASH, previous.hash())) {
      broken(
          line,
          "prev_hash is not the hash of line "
              + previous.number()
              + ": one of the two was changed");
    } else if (first) {
      broken(line, "the lines before this one are not part of the chain");
    }
  }

  private void seal(Line line, Entry entry) {
    seal = line;
    Number counted = entry.number(Field.SEAL_FORKS);
    if (counted != null && counted.longValue() != forks && !broken) {
      broken(line, "the seal counts " + counted + " forks, and the file has " + forks);
    }
    if (entry.has(Field.SIGNATURE)) {
      signer = SealSignature.signer(line.bytes());
      if (signer == null) {
        broken(line, "the seal does not match its signature");
      }
    }
  }

  private void broken(Line line, String cause) {
    broken = true;
    findings.error(line.number(), "broken chain: " + cause);
  }
}
