package deliberate.internal.capture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaptureTest {
  @ParameterizedTest
  @CsvSource({"0.9, 0.9", "' 1 ', 1", "85,", "90%,", "high,", "NaN,", "'',"})
  void aQuotedConfidenceIsKeptIfItIsANumberFromZeroToOne(String sent, Double kept) {
    var alternative = Map.of("action", "wait", "confidence", sent);
    var read =
        Capture.deliberation(
            Map.of(
                "reasoning", "Why not", "confidence", sent, "alternatives", List.of(alternative)),
            null);
    assertThat(read.confidence()).isEqualTo(kept);
    assertThat(read.alternatives().get(0).confidence()).isEqualTo(kept);
  }
}
