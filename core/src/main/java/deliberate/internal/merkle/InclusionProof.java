package deliberate.internal.merkle;

import java.util.List;

/** That entry {@code index}, counted from 0, is in a tree of {@code size} entries. */
public record InclusionProof(long index, long size, List<TreeHash> hashes) {
  public InclusionProof {
    hashes = List.copyOf(hashes);
  }

  /** The check of RFC 9162, section 2.1.3.2. */
  public boolean proves(byte[] entry, TreeHash root) {
    if (index < 0 || index >= size) {
      return false;
    }
    ProofPath path = new ProofPath(index, size - 1);
    TreeHash hash = TreeHash.leaf(entry);
    for (TreeHash sibling : hashes) {
      if (path.atRoot()) {
        return false;
      }
      hash = path.climbFromRight() ? TreeHash.node(sibling, hash) : TreeHash.node(hash, sibling);
    }
    return path.atRoot() && hash.equals(root);
  }
}
