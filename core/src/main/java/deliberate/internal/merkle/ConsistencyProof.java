package deliberate.internal.merkle;

import java.util.List;

/** That a tree of {@code size} entries begins with an older one of {@code oldSize}. */
public record ConsistencyProof(long oldSize, long size, List<TreeHash> hashes) {
  public ConsistencyProof {
    hashes = List.copyOf(hashes);
  }

  /** The check of RFC 9162, section 2.1.4.2. */
  public boolean proves(TreeHash oldRoot, TreeHash root) {
    if (oldSize == 0 || oldSize == size) {
      return size >= 0
          && hashes.isEmpty()
          && (oldSize != 0 || oldRoot.equals(TreeHash.EMPTY))
          && (oldSize != size || oldRoot.equals(root));
    }
    if (oldSize < 0 || oldSize > size || hashes.isEmpty()) {
      return false;
    }
    // The path starts at the old tree's last complete subtree, which may be the whole of it.
    int level = Long.numberOfTrailingZeros(oldSize);
    ProofPath path = new ProofPath((oldSize - 1) >> level, (size - 1) >> level);
    boolean whole = Long.bitCount(oldSize) == 1;
    TreeHash oldHash = whole ? oldRoot : hashes.get(0);
    TreeHash hash = oldHash;
    for (TreeHash sibling : hashes.subList(whole ? 0 : 1, hashes.size())) {
      if (path.atRoot()) {
        return false;
      }
      if (path.climbFromRight()) {
        oldHash = TreeHash.node(sibling, oldHash);
        hash = TreeHash.node(sibling, hash);
      } else {
        hash = TreeHash.node(hash, sibling);
      }
    }
    return path.atRoot() && oldHash.equals(oldRoot) && hash.equals(root);
  }
}
