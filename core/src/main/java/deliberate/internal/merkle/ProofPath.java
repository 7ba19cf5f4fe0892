package deliberate.internal.merkle;

/** The way from a node up to the root, by the node's index and the last index of its level. */
final class ProofPath {
  private long node;
  private long last;

  ProofPath(long node, long last) {
    this.node = node;
    this.last = last;
  }

  boolean atRoot() {
    return last == 0;
  }

  /** Moves up to the next join, and says whether the sibling there is on the left. */
  boolean climbFromRight() {
    // A level's last node may have no sibling, and then rises unchanged.
    int alone = node == last ? Long.numberOfTrailingZeros(node) : 0;
    boolean right = ((node >> alone) & 1) == 1;
    node >>= alone + 1;
    last >>= alone + 1;
    return right;
  }
}
