package deliberate.internal.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.store.StoreException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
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

  @Test
  void aDeflatedEventOpens() throws IOException {
    var event = new ConversationEvent.Told("a message");
    var stored = new ByteArrayOutputStream();
    stored.write(0);
    try (var out = new DeflaterOutputStream(stored)) {
      out.write(EventCodec.encode(event, false));
    }

    assertThat(EventCodec.decode("history/a", stored.toByteArray())).isEqualTo(event);
  }

  @Test
  void aCompressedEventThatWasCutAnywhereIsDamaged() {
    String text = new Random(1).ints(500, 0, 50).boxed().toList().toString();
    byte[] whole = EventCodec.encode(new ConversationEvent.Returned("lookup", text), true);

    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> EventCodec.decode("history/a", cut), "cut to %d", length)
          .isInstanceOf(StoreException.Damaged.class);
    }
  }
}
