package deliberate.internal.origin;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each tool has been called with, and so may merely repeat in its result. */
final class GivenValues {
  private static final int MAX_VALUES = 20_000;
  private static final int MAX_LENGTH = 2048;

  private final Fingerprints given = new Fingerprints();

  void add(String tool, @Nullable Object json) {
    if (json instanceof Map<?, ?> object) {
      add(tool, object.values());
    } else if (json instanceof Collection<?> items) {
      items.forEach(item -> add(tool, item));
    } else if (json != null && !isFull() && json.toString().length() <= MAX_LENGTH) {
      given.add(fingerprint(tool, ComparedText.of(json.toString())));
    }
  }

  boolean mayHave(String tool, ComparedText value) {
    return isFull()
        || value.exact().length() > MAX_LENGTH
        || given.contains(fingerprint(tool, value));
  }

  long bytes() {
    return 24L * given.size();
  }

  private boolean isFull() {
    return given.size() >= MAX_VALUES;
  }

  private static long fingerprint(String tool, ComparedText value) {
    return Fingerprints.of(0, tool) * 31 + Fingerprints.of(1, value.letters());
  }
}
