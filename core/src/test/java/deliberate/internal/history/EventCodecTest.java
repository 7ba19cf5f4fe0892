package deliberate.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.policy.ConversationEvent;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventCodecTest {
  /** The last is half a surrogate pair, which has no UTF-8. */
  private static final List<String> PIECES =
      List.of("a", "?", "\n", "\"", "\\", "\0", "{}", "é", "😀", "\ufffd", "\ud83d");

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyTextComesBackAsItWas(boolean mayCompress) {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      String text =
          random
              .ints(random.nextInt(2_000), 0, PIECES.size() - round % 2)
              .mapToObj(PIECES::get)
              .collect(Collectors.joining());
      for (ConversationEvent event :
          List.of(
              new ConversationEvent.Returned("look\nup", "find", text),
              new ConversationEvent.Told(text))) {
        assertThat(EventCodec.decode("history/a", EventCodec.encode(event, mayCompress)))
            .isEqualTo(event);
      }
    }
  }
}
