package deliberate.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.journal.format.Sha256;
import java.util.ArrayList;

/**
 * Reads one made-up line on another core. Loading the parser and the JDK's digests takes longer
 * than reading a small folder, and a command has other things to load meanwhile.
 */
public final class ParserWarmUp implements Runnable {
  private static final String LINE =
      "{\"decision_id\":\"\",\"timestamp\":\"2026-01-01T00:00:00.000Z\",\"seq\":1}";

  private ParserWarmUp() {}

  public static void begin() {
    // No lambda: the first of those takes as long to link as this saves.
    Thread thread = new Thread(new ParserWarmUp(), "deliberate-parser-warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    byte[] line = LINE.getBytes(UTF_8);
    RecordParser.parse(line, false, new ArrayList<>());
    Sha256.hex(line);
  }
}
