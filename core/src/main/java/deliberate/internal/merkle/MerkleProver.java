package deliberate.internal.merkle;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Makes proofs from one pass over the entries. It keeps only the hashes along the paths of the
 * entries that were marked, so its memory does not grow with the others.
 */
public final class MerkleProver {
  private final MerkleTree tree = new MerkleTree();
  private final NavigableSet<Long> marked = new TreeSet<>();
  private final Map<Range, TreeHash> kept = new HashMap<>();

  private record Range(long start, long end) {}

  /**
   * Adds the next entry and returns its index, counted from 0. Mark an entry to prove its inclusion
   * later, and an older tree's last entry to prove consistency with that tree.
   */
  public long append(byte[] entry, boolean mark) {
    long index = tree.size();
    long end = index + 1;
    if (mark) {
      marked.add(index);
    }
    tree.append(
        TreeHash.leaf(entry),
        (width, left, right) -> {
          if (!marked.isEmpty() && marked.last() >= end - 2 * width) {
            kept.put(new Range(end - 2 * width, end - width), left);
            kept.put(new Range(end - width, end), right);
          }
        });
    return index;
  }

  public long size() {
    return tree.size();
  }

  public TreeHash root() {
    return tree.root();
  }

  /** That a marked entry is in the tree as it stands now. */
  public InclusionProof inclusion(long index) {
    requireMarked(index);
    List<TreeHash> hashes = new ArrayList<>();
    descend(index, false, hashes);
    return new InclusionProof(index, size(), hashes);
  }

  /** That the tree as it stands now begins with the tree of {@code oldSize} entries. */
  public ConsistencyProof consistency(long oldSize) {
    List<TreeHash> hashes = new ArrayList<>();
    if (oldSize != 0 && oldSize != size()) {
      requireMarked(oldSize - 1);
      Range last = descend(oldSize - 1, true, hashes);
      if (last.start() > 0) {
        hashes.add(0, hash(last));
      }
    }
    return new ConsistencyProof(oldSize, size(), hashes);
  }

  /** Collects the siblings on the way to a leaf, or to the first subtree that ends with it. */
  private Range descend(long index, boolean stopAtItsEnd, List<TreeHash> siblings) {
    long start = 0;
    long end = size();
    while (stopAtItsEnd ? end != index + 1 : end - start > 1) {
      long middle = start + Long.highestOneBit(end - start - 1);
      if (index < middle) {
        siblings.add(0, hash(new Range(middle, end)));
        end = middle;
      } else {
        siblings.add(0, hash(new Range(start, middle)));
        start = middle;
      }
    }
    return new Range(start, end);
  }

  private TreeHash hash(Range range) {
    TreeHash hash = kept.get(range);
    if (hash != null) {
      return hash;
    }
    return range.end() == size() ? tree.rootFrom(range.start()) : tree.subtreeAt(range.start());
  }

  private void requireMarked(long index) {
    if (!marked.contains(index)) {
      throw new IllegalArgumentException("entry " + index + " was not marked");
    }
  }
}
