package deliberate.internal.merkle;

import java.util.ArrayList;
import java.util.List;

/** A tree that grows by one leaf at a time and holds at most 63 hashes. Not thread-safe. */
public final class MerkleTree {
  /** The roots of the complete subtrees, largest first: one for each bit set in the size. */
  private final List<TreeHash> subtrees = new ArrayList<>();

  private long size;

  /** The inverse of {@link #state}; throws {@link IllegalArgumentException} for other text. */
  public static MerkleTree restore(String state) {
    List<String> words = List.of(state.strip().split(" ", 65));
    MerkleTree tree = new MerkleTree();
    tree.size = Long.parseLong(words.get(0));
    if (tree.size < 0 || words.size() - 1 != Long.bitCount(tree.size)) {
      throw new IllegalArgumentException("the stored tree's hashes do not fit its size");
    }
    words.stream().skip(1).map(TreeHash::parse).forEach(tree.subtrees::add);
    return tree;
  }

  /** One line of ASCII, under 3 KB, from which the tree can go on growing. */
  public String state() {
    StringBuilder state = new StringBuilder().append(size);
    subtrees.forEach(hash -> state.append(' ').append(hash));
    return state.toString();
  }

  public void append(byte[] entry) {
    append(TreeHash.leaf(entry), (width, left, right) -> {});
  }

  void append(TreeHash leaf, Joins joins) {
    TreeHash right = leaf;
    for (long width = 1; (size & width) != 0; width *= 2) {
      TreeHash left = subtrees.remove(subtrees.size() - 1);
      joins.joined(width, left, right);
      right = TreeHash.node(left, right);
    }
    subtrees.add(right);
    size++;
  }

  public long size() {
    return size;
  }

  public TreeHash root() {
    return size == 0 ? TreeHash.EMPTY : rootFrom(0);
  }

  /** The hash of all leaves from {@code start} on, where one of the complete subtrees begins. */
  TreeHash rootFrom(long start) {
    TreeHash hash = subtrees.get(subtrees.size() - 1);
    for (int i = subtrees.size() - 2; i >= Long.bitCount(start); i--) {
      hash = TreeHash.node(subtrees.get(i), hash);
    }
    return hash;
  }

  /** The complete subtree that begins at {@code start}. */
  TreeHash subtreeAt(long start) {
    return subtrees.get(Long.bitCount(start));
  }

  /** Hears of each two subtrees, {@code width} leaves wide, that a new leaf joins into one. */
  interface Joins {
    void joined(long width, TreeHash left, TreeHash right);
  }
}
