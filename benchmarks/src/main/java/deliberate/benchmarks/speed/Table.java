package deliberate.benchmarks.speed;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** The results, as Markdown. */
final class Table {
  /** A bound on the ratio of our median to the other's. */
  record Target(String text, double least, double most) {
    static final Target FASTER = new Target("< 1", 0, Math.nextDown(1.0));

    static Target times(double most) {
      return new Target("<= " + Sample.digits(most, 2), Double.NEGATIVE_INFINITY, most);
    }

    static Target share(int parts) {
      return new Target("<= 1/" + parts, Double.NEGATIVE_INFINITY, 1.0 / parts);
    }

    static Target atLeast(int times) {
      return new Target(">= " + times, times, Double.POSITIVE_INFINITY);
    }
  }

  private final List<String> targets = new ArrayList<>();
  private final List<String> others = new ArrayList<>();

  void compare(String measure, Sample ours, String beside, Sample theirs, Target target) {
    if (theirs.median() <= 0) {
      unmeasured(measure, beside + " came to " + theirs);
      return;
    }
    double ratio = ours.median() / theirs.median();
    String verdict = ratio >= target.least() && ratio <= target.most() ? "met" : "missed";
    targets.add(
        row(
            measure,
            ours,
            beside + ": " + theirs,
            Sample.digits(ratio, 3),
            target.text(),
            verdict));
  }

  void unmeasured(String measure, String why) {
    targets.add(row(measure, "", why, "", "", "not measured"));
  }

  void also(String measure, Object figure) {
    others.add(row(measure, figure));
  }

  void print(PrintStream out) {
    out.printf(
        "Java %s, %s %s, %d processors. Medians of rounds (least to most).%n%n",
        Runtime.version(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors());
    out.println("| measure | Deliberate | beside | ratio | target | |\n|---|---|---|---|---|---|");
    targets.forEach(out::println);
    out.println("\n| measure | result |\n|---|---|");
    others.forEach(out::println);
  }

  private static String row(Object... cells) {
    StringBuilder row = new StringBuilder("|");
    for (Object cell : cells) {
      row.append(' ').append(cell).append(" |");
    }
    return row.toString();
  }
}
