package deliberate.internal.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import deliberate.internal.config.ConfigLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class UserPatternsTest {
  @Test
  void repeatsOfRepeatsAreRefusedBeforeTheyAreWrittenOut() {
    for (String pattern :
        List.of(
            "((a{1000}){1000}){1000}",
            "((a{1,1000}[)]){1000,}\\)){1000}",
            "a{1000}(?i){1000}\\Q\\E{1000}")) {
      assertThatThrownBy(
              () -> ConfigLoader.parse("\nredact: {patterns: ['" + pattern + "']}", Path.of(".")))
          .hasMessageContainingAll("deliberate.yaml:2:", "more than 10000 parts", "split it");
    }
  }

  @Test
  void bracesThatAreNoRepeatDoNotCount() {
    assertThat(UserPatterns.compile("(\\x{2028}|[a{900}]|\\Q{900}\\E){1,100}").matches("{900}"))
        .isTrue();
  }

  @Test
  void noProgramIsMuchLargerThanWasCountedBeforehand() {
    String[] pieces =
        "a . ( ( (?: ) ) ){9} ){2,30} {7} {0} {5,} [ ] [^ [:alpha:] \\ \\Q \\E (?i) \\x{41} | * ?"
            .split(" ", -1);
    Random random = new Random(9);
    int valid = 0;
    for (int i = 0; i < 100_000; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(1 + random.nextInt(12), 0, pieces.length).forEach(n -> text.append(pieces[n]));
      long counted = UserPatterns.writtenOut(text.toString());
      if (counted <= UserPatterns.MAX_SIZE) {
        try {
          assertThat((long) Pattern.compile(text.toString()).programSize())
              .as("%s", text)
              .isLessThanOrEqualTo(8 * counted + 8);
          valid++;
        } catch (PatternSyntaxException invalid) {
          // Most of them are.
        }
      }
    }
    assertThat(valid).isGreaterThan(5_000);
  }
}
