package deliberate.internal.console.runs;

import deliberate.internal.replay.Html;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** Draws an overview. Each figure, bar and rule is a link to the runs behind it. */
record OverviewChart(RunOverview overview, RunListLinks links, Html html) {
  private static final int HEIGHT = 1_000;
  private static final int LEAST_HEIGHT = 14;
  private static final int RULES = 5;

  static String figure(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  void write() throws IOException {
    html.add("<div class=\"overview\"><section class=\"card\" aria-label=\"Verdicts\">");
    totals();
    if (!overview.bars().isEmpty()) {
      bars();
    }
    html.add("</section><section class=\"card rules\"><h2>Busiest rules</h2>");
    rules();
    html.add("</section></div>");
  }

  private void totals() throws IOException {
    html.add("<div class=\"totals\">");
    for (CallStatus result : CallStatus.values()) {
      long count = overview.totals().getOrDefault(result, 0L);
      if (count > 0 || result != CallStatus.FLAGGED) {
        html.add(
            "<a class=\"{}\" href=\"{}\"><span>{}</span><b>{}</b></a>",
            result.tone,
            links.with("status", result.word()),
            result.label,
            figure(count));
      }
    }
    html.add("</div>");
  }

  private void bars() throws IOException {
    List<Map<CallStatus, Long>> bars = overview.bars();
    long peak = bars.stream().mapToLong(RunOverview::sum).max().orElseThrow();
    String scale = "up to " + figure(peak) + " per " + period();
    html.add(
        "<svg class=\"bars\" viewBox=\"0 0 {} {}\" preserveAspectRatio=\"none\" role=\"img\""
            + " aria-label=\"Verdicts over time, {}\">",
        bars.size() * 10,
        HEIGHT,
        scale);
    for (int i = 0; i < bars.size(); i++) {
      if (!bars.get(i).isEmpty()) {
        bar(i, bars.get(i), peak);
      }
    }
    html.add(
        "</svg><p class=\"axis meta\"><span>{}</span><span>{}</span><span>{} UTC</span></p>",
        time(0),
        scale,
        time(bars.size()));
  }

  private void bar(int index, Map<CallStatus, Long> counts, long peak) throws IOException {
    long from = overview.start() + index * overview.step();
    StringJoiner words = new StringJoiner(", ", time(index) + ": ", "");
    counts.forEach((result, count) -> words.add(figure(count) + " " + result.word()));
    html.add(
        "<a href=\"{}\" tabindex=\"-1\"><title>{}</title>",
        links.with(
            "since",
            CallGroup.startOf(from).toString(),
            "until",
            CallGroup.startOf(from + overview.step()).minusMillis(1).toString()),
        words);
    long top = HEIGHT;
    for (Map.Entry<CallStatus, Long> part : counts.entrySet()) {
      // One denial among thousands of calls must still show.
      long height = Math.max(LEAST_HEIGHT, part.getValue() * (HEIGHT - 3 * LEAST_HEIGHT) / peak);
      top -= height;
      html.add(
          "<rect class=\"{}\" x=\"{}\" y=\"{}\" width=\"8\" height=\"{}\"/>",
          part.getKey().tone,
          index * 10 + 1,
          top,
          height);
    }
    html.add("</a>");
  }

  private void rules() throws IOException {
    List<Map.Entry<String, Long>> rules = overview.rules();
    if (rules.isEmpty()) {
      html.add("<p class=\"meta\">No rule has matched a call.</p>");
    }
    for (Map.Entry<String, Long> rule : rules.subList(0, Math.min(RULES, rules.size()))) {
      html.add(
          "<a href=\"{}\"><code>{}</code><b>{}</b><svg aria-hidden=\"true\">"
              + "<rect width=\"{}%\" height=\"100%\" rx=\"2\"/></svg></a>",
          links.with("rule", rule.getKey()),
          VisibleText.clip(rule.getKey(), 60),
          figure(rule.getValue()),
          Math.max(1, rule.getValue() * 100 / rules.get(0).getValue()));
    }
  }

  private String time(int bar) {
    String time = ReadableNumbers.time(CallGroup.startOf(overview.start() + bar * overview.step()));
    return time.substring(
        0, time.length() - (overview.step() < 1_440 ? ":00" : " 00:00:00").length());
  }

  private String period() {
    long step = overview.step();
    String period =
        step >= 1_440
            ? ReadableNumbers.count(step / 1_440, "day")
            : step >= 60
                ? ReadableNumbers.count(step / 60, "hour")
                : ReadableNumbers.count(step, "minute");
    return period.startsWith("1 ") ? period.substring(2) : period;
  }
}
