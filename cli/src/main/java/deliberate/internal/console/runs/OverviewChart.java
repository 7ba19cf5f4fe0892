package deliberate.internal.console.runs;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.index.CallStatus;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Lays an overview out. Each total, bar and rule is a link to the runs behind it. */
public record OverviewChart(RunOverview overview, FilterLinks links) {
  public static final int HEIGHT = 1_000;
  private static final int LEAST_HEIGHT = 14;
  private static final int RULES = 5;

  public record Total(String label, String tone, long calls, String link) {}

  /** The calls of one period; {@code place} counts periods from the left. */
  public record Bar(int place, String title, List<Slice> slices, String link) {}

  public record Slice(String tone, long top, long height) {}

  /** {@code percent} is of the busiest rule's calls. */
  public record Rule(String name, long calls, long percent, String link) {}

  public List<Total> totals() {
    List<Total> totals = new ArrayList<>();
    for (CallStatus status : CallStatus.values()) {
      long calls = overview.totals().getOrDefault(status, 0L);
      if (calls > 0 || (status != CallStatus.FLAGGED && status != CallStatus.UNAPPROVED)) {
        String link = links.with("status", status.filter.value);
        totals.add(new Total(status.label, status.tone, calls, link));
      }
    }
    return totals;
  }

  /** {@code 1,204 calls} */
  public static String calls(long count) {
    return ReadableNumbers.grouped(count) + " " + unit(count);
  }

  public static String unit(long count) {
    return count == 1 ? "call" : "calls";
  }

  public int periods() {
    return overview.bars().size();
  }

  public List<Bar> bars() {
    return IntStream.range(0, periods())
        .filter(place -> !overview.bars().get(place).isEmpty())
        .mapToObj(this::bar)
        .toList();
  }

  public String scale() {
    return "up to " + calls(peak()) + " per " + period();
  }

  public List<Rule> rules() {
    return overview.rules().stream().limit(RULES).map(this::rule).toList();
  }

  /** When a period starts. */
  public String time(int place) {
    var time =
        ReadableNumbers.time(RunOverview.startOf(overview.start() + place * overview.step()));
    return time.substring(
        0, time.length() - (overview.step() < 1_440 ? ":00" : " 00:00:00").length());
  }

  private Rule rule(Map.Entry<String, Long> calls) {
    String id = calls.getKey();
    long percent = Math.max(1, calls.getValue() * 100 / overview.rules().get(0).getValue());
    return new Rule(VisibleText.clip(id, 60), calls.getValue(), percent, links.with("rule", id));
  }

  private Bar bar(int place) {
    StringJoiner title = new StringJoiner(", ", time(place) + " UTC: ", "");
    List<Slice> slices = new ArrayList<>();
    long top = HEIGHT;
    for (Map.Entry<CallStatus, Long> part : overview.bars().get(place).entrySet()) {
      title.add(calls(part.getValue()) + " " + part.getKey().filter.label);
      // One denial among thousands of calls must still show.
      long height =
          Math.max(
              LEAST_HEIGHT,
              part.getValue()
                  * (HEIGHT - (CallStatus.values().length - 1L) * LEAST_HEIGHT)
                  / peak());
      top -= height;
      slices.add(new Slice(part.getKey().tone, top, height));
    }
    long from = overview.start() + place * overview.step();
    String since = minute(from);
    String until = minute(from + overview.step() - 1);
    return new Bar(place, title.toString(), slices, links.with("since", since, "until", until));
  }

  /** As a person would type it. */
  private static String minute(long minute) {
    String time = ReadableNumbers.time(RunOverview.startOf(minute));
    return time.substring(0, time.length() - ":00".length());
  }

  private long peak() {
    return overview.bars().stream().mapToLong(RunOverview::sum).max().orElseThrow();
  }

  private String period() {
    long step = overview.step();
    String period =
        step >= 1_440
            ? count(step / 1_440, "day")
            : step >= 60 ? count(step / 60, "hour") : count(step, "minute");
    return period.startsWith("1 ") ? period.substring(2) : period;
  }
}
