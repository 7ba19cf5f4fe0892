package deliberate.benchmarks;

import deliberate.internal.detect.Detectors;
import deliberate.internal.detect.Detectors.Kind;
import deliberate.internal.json.JsonException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Times the detectors in thread CPU time, on two sizes of each text, to show that cost is linear.
 */
public final class DetectorSpeed {
  private static final int MEGABYTE = 1_000_000;
  private static final List<String> HOSTILE =
      List.of("7", "4111 ", "1-", "1 ", "a@", "a.", "\\", "DE89 ", "password=\"", "phone 1234 ");

  private DetectorSpeed() {}

  public static void main(String[] arguments) throws IOException, JsonException {
    Map<String, StringBuilder> texts = new LinkedHashMap<>();
    for (var line : Accuracy.lines(Path.of(arguments[0]))) {
      texts
          .computeIfAbsent(String.valueOf(line.get("set")), set -> new StringBuilder())
          .append(line.get("text"))
          .append('\n');
    }
    HOSTILE.forEach(unit -> texts.put("only '" + unit + "'", new StringBuilder(unit)));
    Set<Kind> all = EnumSet.allOf(Kind.class);
    String row = "%-22s %16s %16s %16s%n";
    System.out.printf("%n" + row, "MB a second", "all, 0.1 MB", "all, 1 MB", "card, ssn, 1 MB");
    texts.forEach(
        (name, text) ->
            System.out.printf(
                row,
                name,
                speed(text.toString(), MEGABYTE / 10, all),
                speed(text.toString(), MEGABYTE, all),
                speed(text.toString(), MEGABYTE, EnumSet.of(Kind.CARD, Kind.SSN))));
  }

  /** The median of seven runs, after twenty runs or 0.3 seconds of warming up. */
  private static long speed(String unit, int size, Set<Kind> kinds) {
    String text = unit.repeat(size / unit.length() + 1).substring(0, size);
    long warmUp = 0;
    for (int run = 0; run < 20 && warmUp < 300_000_000L; run++) {
      warmUp += nanos(text, kinds);
    }
    long[] runs = new long[7];
    Arrays.setAll(runs, run -> nanos(text, kinds));
    Arrays.sort(runs);
    return size * 1_000L / runs[runs.length / 2];
  }

  private static long nanos(String text, Set<Kind> kinds) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long start = threads.getCurrentThreadCpuTime();
    Detectors.find(text, kinds);
    return threads.getCurrentThreadCpuTime() - start;
  }
}
