package deliberate.internal.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunReport;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.ErrorPageException;
import deliberate.internal.console.runs.ConsoleLinks;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A page of a run's lines as they are stored, numbered as an editor numbers them.
 *
 * @param lastInRun the number of the run's last line
 */
public record NumberedLines(
    RunReport run, List<Line> lines, long first, long lastInRun, ConsoleLinks links) {
  public static final int PAGE = 200;
  private static final int MAX_BYTES = 16 * 1024;

  /** {@code leftOut} counts the bytes of a long line that are not in {@code text}. */
  public record Line(long number, String text, long leftOut, List<String> faults) {
    static Line of(RunLine line) {
      int length = Math.min(line.bytes().length, MAX_BYTES);
      String text = new String(line.bytes(), 0, length, UTF_8);
      return new Line(line.number(), text, line.bytes().length - length, line.faults());
    }
  }

  /** The page that holds the line that the request names. */
  static NumberedLines read(RunSource runs, String name, ConsoleExchange exchange)
      throws IOException {
    String asked = exchange.field("line");
    if (!asked.matches("([1-9]\\d{0,14})?")) {
      throw new ErrorPageException(400, "That is no line number", "Lines are counted from 1.");
    }
    long first = asked.isEmpty() ? 1 : (Long.parseLong(asked) - 1) / PAGE * PAGE + 1;
    TreeMap<Long, Line> lines = new TreeMap<>();
    AtomicLong last = new AtomicLong();
    RunReport run =
        RunChecker.check(
            runs,
            name,
            line -> {
              last.set(line.number());
              if (line.number() >= first && line.number() < first + PAGE) {
                lines.put(line.number(), Line.of(line));
              }
            });
    long overlong = run.overlongLine();
    if (overlong >= first && overlong < first + PAGE) {
      lines.put(overlong, new Line(overlong, "", 0, List.of()));
    }
    return new NumberedLines(
        run,
        List.copyOf(lines.values()),
        first,
        Math.max(last.get(), overlong),
        ConsoleLinks.keepingFilters(exchange));
  }

  public long last() {
    return Math.min(lastInRun, first + PAGE - 1);
  }

  public List<String> problems(Line line) {
    return run.problemsAt(line.number(), line.faults());
  }
}
