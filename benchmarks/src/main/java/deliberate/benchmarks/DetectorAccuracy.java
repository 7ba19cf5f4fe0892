package deliberate.benchmarks;

import deliberate.internal.detect.Detectors;
import deliberate.internal.detect.Detectors.Found;
import deliberate.internal.detect.Detectors.Kind;
import deliberate.internal.json.JsonException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Scores the detectors beside Presidio's, on the lines that {@code presidio.py} wrote. */
public final class DetectorAccuracy {
  /** Without its language model, Presidio gives its weakest patterns a score below this. */
  private static final double CONFIDENT = 0.4;

  private record Sample(
      String text, List<Found> labels, List<Found> ours, List<Found> all, List<Found> confident) {}

  private DetectorAccuracy() {}

  public static void main(String[] arguments) throws IOException, JsonException {
    List<Map<String, @Nullable Object>> lines = Accuracy.lines(Path.of(arguments[0]));
    boolean misses = List.of(arguments).contains("--misses");
    String row = "%-18s %6s %18s %18s %18s%n";
    System.out.printf(row, "recall, precision", "labels", "ours", "Presidio", "Presidio >= 0.4");
    for (String set : List.of("sentences", "records")) {
      List<Sample> samples = samples(lines, set);
      for (Kind kind : EnumSet.complementOf(EnumSet.of(Kind.SECRET))) {
        System.out.printf(
            row,
            set + " " + kind,
            samples.stream().mapToInt(sample -> of(kind, sample.labels()).size()).sum(),
            score(samples, kind, Sample::ours, misses),
            score(samples, kind, Sample::all, false),
            score(samples, kind, Sample::confident, false));
      }
    }
    List<Sample> results = samples(lines, "results");
    System.out.printf(
        "%nDistinct values in %d recorded results, which have no labels%n", results.size());
    for (Kind kind : Kind.values()) {
      Set<String> ours = values(results, kind, Sample::ours);
      Set<String> theirs = values(results, kind, Sample::all);
      int confident = values(results, kind, Sample::confident).size();
      System.out.printf(row, kind, "", ours.size(), theirs.size(), confident);
      if (misses) {
        System.out.printf("  ours: %s%n  Presidio: %s%n", ours, theirs);
      }
    }
  }

  /** A value counts as found if something of its kind was found that overlaps it. */
  private static String score(
      List<Sample> samples, Kind kind, Function<Sample, List<Found>> finder, boolean misses) {
    int labels = 0;
    int missed = 0;
    int alarms = 0;
    int wrong = 0;
    for (Sample sample : samples) {
      List<Found> expected = of(kind, sample.labels());
      List<Found> found = of(kind, finder.apply(sample));
      labels += expected.size();
      alarms += found.size();
      missed += unmatched(expected, found, sample, misses ? "missed" : null);
      wrong += unmatched(found, expected, sample, misses ? "false alarm" : null);
    }
    return "%5.1f%% %5.1f%%".formatted(100 - 100.0 * missed / labels, 100 - 100.0 * wrong / alarms);
  }

  private static int unmatched(
      List<Found> values, List<Found> others, Sample sample, @Nullable String printAs) {
    int count = 0;
    for (Found value : values) {
      if (others.stream().noneMatch(o -> o.start() < value.end() && value.start() < o.end())) {
        count++;
        if (printAs != null) {
          String before = sample.text().substring(Math.max(0, value.start() - 30), value.start());
          System.out.printf(
              "  %s: %s[%s]%n", printAs, before.replace('\n', ' '), written(sample, value));
        }
      }
    }
    return count;
  }

  private static Set<String> values(
      List<Sample> samples, Kind kind, Function<Sample, List<Found>> finder) {
    Set<String> values = new TreeSet<>();
    for (Sample sample : samples) {
      of(kind, finder.apply(sample)).forEach(value -> values.add(written(sample, value)));
    }
    return values;
  }

  private static String written(Sample sample, Found value) {
    return sample.text().substring(value.start(), value.end());
  }

  private static List<Found> of(Kind kind, List<Found> values) {
    return values.stream().filter(value -> value.kind() == kind).toList();
  }

  private static List<Sample> samples(List<Map<String, @Nullable Object>> lines, String set) {
    List<Sample> samples = new ArrayList<>();
    for (Map<String, @Nullable Object> line : lines) {
      if (set.equals(line.get("set"))) {
        String text = String.valueOf(line.get("text"));
        samples.add(
            new Sample(
                text,
                spans(line.get("labels"), 0),
                Detectors.find(text, EnumSet.allOf(Kind.class)),
                spans(line.get("presidio"), 0),
                spans(line.get("presidio"), CONFIDENT)));
      }
    }
    return samples;
  }

  private static List<Found> spans(@Nullable Object list, double leastScore) {
    List<Found> spans = new ArrayList<>();
    for (Object item : Accuracy.list(list)) {
      Map<String, @Nullable Object> span = Accuracy.object(item);
      if (span.get("score") instanceof Number score
          && score.doubleValue() >= leastScore
          && span.get("start") instanceof Number start
          && span.get("end") instanceof Number end) {
        Kind kind = Kind.valueOf(String.valueOf(span.get("kind")));
        spans.add(new Found(kind, start.intValue(), end.intValue()));
      }
    }
    return spans;
  }
}
