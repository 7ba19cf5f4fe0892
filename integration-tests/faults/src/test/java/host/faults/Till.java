package host.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Tools whose effect is one line in {@code effects.txt}, which outlasts a kill. */
public final class Till {
  private final FileOutputStream effects;

  public Till() throws IOException {
    effects = new FileOutputStream("effects.txt", true);
  }

  public String pay(String id) {
    return effect(id);
  }

  public String wire(String id) {
    return effect(id);
  }

  /** Not a configured method: for calls that come through the API. */
  public String effect(String id) {
    try {
      effects.write((id + "\n").getBytes(UTF_8));
      return "done";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
