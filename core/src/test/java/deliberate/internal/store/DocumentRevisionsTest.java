package deliberate.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class DocumentRevisionsTest {
  @Provide
  Arbitrary<List<String>> values() {
    return Arbitraries.of("a", "1 2 3", "\n", "é", "😀", "😁")
        .list()
        .ofMaxSize(4)
        .map(parts -> String.join("", parts))
        .list()
        .ofMinSize(2)
        .ofMaxSize(6);
  }

  @Property(tries = 200, seed = "1")
  void aFileCutAtAnyByteOrPaddedWithZerosHoldsItsLastWholeRevision(
      @ForAll("values") List<String> values) {
    String file = DocumentRevisions.first(values.get(0), null);
    for (int i = 1; i < values.size(); i++) {
      DocumentRevisions before = DocumentRevisions.parse("f", file);
      int whole = file.getBytes(UTF_8).length;
      byte[] grown = (file + before.next(values.get(i), Instant.ofEpochMilli(i))).getBytes(UTF_8);
      for (int cut = whole + 1; cut < grown.length; cut++) {
        for (int size : new int[] {cut, grown.length}) {
          byte[] left = Arrays.copyOf(Arrays.copyOf(grown, cut), size);
          DocumentRevisions torn = DocumentRevisions.parse("f", new String(left, UTF_8));
          assertThat(torn.latest()).isEqualTo(before.latest());
          assertThat(torn.next("more", null)).as("nothing is appended to a torn file").isNull();
        }
      }
      file = new String(grown, UTF_8);
      assertThat(DocumentRevisions.parse("f", file).latest())
          .isEqualTo(new Transaction.Change(values.get(i), Instant.ofEpochMilli(i)));
    }
  }

  @Example
  void aFileThatWasEditedIsAnErrorAndNotAnOlderRevision() {
    for (String rest : List.of("x\n", "0 9 1\nb\n", "0 0 1\nbc\n", "0 -1 1\nb\n", "0 0 -1\nb\n")) {
      assertThatThrownBy(() -> DocumentRevisions.parse("f", "0 0 1\na\n" + rest), rest)
          .hasMessageContaining("f is damaged");
    }
  }
}
