package deliberate.internal.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SecretScannerTest {
  @Property(seed = "5", tries = 20_000)
  void textThatIsTakenAsPlainHoldsNothingThatTheScannerWouldHide(@ForAll("pieces") String text) {
    if (SecretScanner.isPlain(text)) {
      assertThat(SecretScanner.scan(text, new SecretKeys(List.of()))).isEmpty();
    }
  }

  @Provide
  Arbitrary<String> pieces() {
    return Arbitraries.of(
            "password",
            "PASSWORD ",
            "Bearer ",
            "token",
            "xoxb-",
            "-u ",
            "-",
            " ",
            "\t",
            ":",
            "=",
            "'",
            "\"",
            "a1b2c",
            "+/",
            "@",
            "-----BEGIN",
            " PRIVATE KEY")
        .list()
        .ofMaxSize(6)
        .map(pieces -> String.join("", pieces));
  }
}
