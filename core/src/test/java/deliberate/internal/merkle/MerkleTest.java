package deliberate.internal.merkle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.internal.signing.SigningKey;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The known values are those of Certificate Transparency's reference tests for RFC 6962. */
class MerkleTest {
  private static final List<byte[]> LEAVES =
      Stream.of(
              "",
              "00",
              "10",
              "2021",
              "3031",
              "40414243",
              "5051525354555657",
              "606162636465666768696a6b6c6d6e6f")
          .map(HexFormat.of()::parseHex)
          .toList();

  @Test
  void rootsAreTheKnownOnesThoughTheTreeIsStoredAfterEachLeaf() {
    MerkleTree tree = new MerkleTree();
    List<TreeHash> roots = new ArrayList<>(List.of(tree.root()));
    for (byte[] leaf : LEAVES) {
      tree = MerkleTree.restore(tree.state());
      tree.append(leaf);
      roots.add(tree.root());
    }
    assertThat(roots)
        .isEqualTo(
            hashes(
                "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
                "6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d",
                "fac54203e7cc696cf0dfcb42c92a1d9dbaf70ad9e621f4bd8d98662f00e3c125",
                "aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77",
                "d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7",
                "4e3bbb1f7b478dcfe71fb631631519a3bca12c9aefca1612bfce4c13a86264d4",
                "76e67dadbcdf1e10e1b74ddc608abd2f98dfb16fbce75277b5232a127f2087ef",
                "ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c",
                "5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328"));
    assertThatThrownBy(() -> MerkleTree.restore("3 " + roots.get(1)))
        .hasMessageContaining("do not fit");
  }

  @Test
  void proofsAreTheKnownOnes() {
    MerkleProver prover = new MerkleProver();
    LEAVES.forEach(leaf -> prover.append(leaf, prover.size() == 5));
    assertThat(prover.inclusion(5).hashes())
        .isEqualTo(
            hashes(
                "bc1a0643b12e4d2d7c77918f44e0f4f79a838b6cf9ec5b5c283e1f4d88599e6b",
                "ca854ea128ed050b41b35ffc1b87b8eb2bde461e9e3b5596ece6b9d5975a0ae0",
                "d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7"));
    assertThat(prover.consistency(6).hashes())
        .isEqualTo(
            hashes(
                "0ebc5d3437fbe2db158b9f126a1d118e308181031d0a949f8dededebc558ef6a",
                "ca854ea128ed050b41b35ffc1b87b8eb2bde461e9e3b5596ece6b9d5975a0ae0",
                "d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7"));
  }

  @Test
  void everyProofInSmallTreesHoldsAndNoChangedOneDoes() {
    for (int index = 0; index < 34; index++) {
      MerkleProver prover = new MerkleProver();
      byte[] entry = {(byte) index};
      while (prover.size() <= index) {
        prover.append(new byte[] {(byte) prover.size()}, prover.size() == index);
      }
      TreeHash old = prover.root();
      for (; prover.size() < 36; prover.append(new byte[] {(byte) prover.size()}, false)) {
        TreeHash root = prover.root();
        InclusionProof in = prover.inclusion(index);
        ConsistencyProof grown = prover.consistency(index + 1);
        assertThat(in.proves(entry, root)).isTrue();
        assertThat(grown.proves(old, root)).isTrue();
        assertThat(in.proves(new byte[0], root)).isFalse();
        assertThat(new InclusionProof(index + 1, in.size(), in.hashes()).proves(entry, root))
            .isFalse();
        assertThat(grown.proves(TreeHash.EMPTY, root)).isFalse();
        assertThat(grown.proves(old, TreeHash.EMPTY)).isFalse();
        for (List<TreeHash> other : changed(in.hashes())) {
          assertThat(new InclusionProof(index, in.size(), other).proves(entry, root)).isFalse();
        }
        for (List<TreeHash> other : changed(grown.hashes())) {
          assertThat(new ConsistencyProof(index + 1, in.size(), other).proves(old, root)).isFalse();
        }
      }
    }
  }

  @Test
  void aCheckpointHoldsOnlyForItsSignersAndItsText() {
    SigningKey first = SigningKey.generate();
    SigningKey second = SigningKey.generate();
    Checkpoint unsigned = new Checkpoint("deliberate/a", 7, TreeHash.EMPTY);
    String note = unsigned.sign(first).sign(second).note();
    assertThat(note).startsWith("deliberate/a\n7\n" + TreeHash.EMPTY + "\n\n\u2014 deliberate/a ");
    Checkpoint saved = Checkpoint.parse("\uFEFF" + note.replace("\n", " \r\n") + "\r\n");
    assertThat(saved.note()).isEqualTo(note);
    assertThat(saved.signedBy(first.publicKey())).isTrue();
    assertThat(saved.signedBy(second.publicKey())).isTrue();
    assertThat(saved.signedBy(SigningKey.generate().publicKey())).isFalse();
    assertThat(Checkpoint.parse(note.replace("\n7\n", "\n6\n")).signedBy(first.publicKey()))
        .isFalse();
    assertThat(Checkpoint.parse(unsigned.note())).isEqualTo(unsigned);
    assertThatThrownBy(() -> Checkpoint.parse("a\n07\nb\n")).hasMessageContaining("three lines");
    assertThatThrownBy(() -> Checkpoint.parse(note.replace('\u2014', '?')))
        .hasMessageContaining("UTF-8");
  }

  private static List<List<TreeHash>> changed(List<TreeHash> hashes) {
    List<List<TreeHash>> all = new ArrayList<>();
    all.add(Stream.concat(hashes.stream(), Stream.of(TreeHash.EMPTY)).toList());
    for (int i = 0; i < hashes.size(); i++) {
      List<TreeHash> other = new ArrayList<>(hashes);
      other.set(i, TreeHash.EMPTY);
      all.add(other);
      all.add(hashes.subList(0, i));
    }
    return all;
  }

  private static List<TreeHash> hashes(String... hex) {
    return Stream.of(hex)
        .map(
            text ->
                TreeHash.parse(Base64.getEncoder().encodeToString(HexFormat.of().parseHex(text))))
        .toList();
  }
}
