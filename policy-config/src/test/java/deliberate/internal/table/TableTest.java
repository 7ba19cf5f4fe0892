package deliberate.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.internal.yaml.ConfigException;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTest {
  private final Table table = new Table("own.txt");
  private final Set<String> verbs = table.list("VERBS");

  @Test
  void listsAndRowsGoOnInIndentedLinesWhateverEndsALine() {
    Table.Rows<String> rows = table.rows(line -> line.heading() + line.words());
    table.read(
        "# a : b\r\nVERBS = wipe\r\n\tdrop  [\r\n[one]\ngit hg : reset\n  --hard\n\n[two]\ngit :");
    assertThat(verbs).containsExactly("wipe", "drop", "[");
    assertThat(rows.of("git")).containsExactly("one[reset, --hard]", "two[]");
    assertThat(rows.first("hg")).isEqualTo("one[reset, --hard]");
    assertThat(rows.of("a")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          git: -f        | write NAME = words, or programs : words
          : -f           | write NAME = words, or programs : words
          '  git : -f'   | a list, row or comment must start a line
          git : -f # why | a list, row or comment must start a line
          Git : -f       | write programs in lower case
          git : force    | "force" is not an option
          hg : -f        | hg has a line above too
          VERB = drop    | unknown list VERB; did you mean "VERBS"?
          VERBS = drop   | this list is above too
          """)
  void aBadLineIsRefusedWithItsFileNumberAndCause(String line, String cause) {
    table.oneRowEach(TableLine::options);
    assertThatThrownBy(() -> table.read("VERBS = wipe\nhg : -C\n" + line))
        .isInstanceOf(ConfigException.class)
        .hasMessageStartingWith("own.txt:3: " + cause);
  }

  @Test
  void aRowThatNothingReadsAndAMissingListAreRefused() {
    assertThatThrownBy(() -> table.read("verbs : wipe"))
        .hasMessageStartingWith("own.txt:1: this table has only lists");
    assertThatThrownBy(() -> table.read(""))
        .hasMessageStartingWith("own.txt: the list VERBS is missing");
  }

  @Test
  void theFileIsFirstReadOnUseAndEveryUseReportsItsFault() {
    for (int i = 0; i < 2; i++) {
      assertThatThrownBy(() -> verbs.contains("wipe"))
          .hasMessageStartingWith("own.txt: there is no such table");
    }
  }
}
