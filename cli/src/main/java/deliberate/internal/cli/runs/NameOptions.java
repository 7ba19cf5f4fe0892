package deliberate.internal.cli.runs;

import deliberate.internal.cli.command.CommandException;
import deliberate.internal.index.RunFilter;
import deliberate.internal.index.RunLabels;
import deliberate.internal.index.RunTerms;
import deliberate.internal.index.StatusFilter;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import deliberate.internal.story.CallStories;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that pick runs by the names in their lines. Letter case does not matter. */
final class NameOptions {
  @Option(
      names = "--tool",
      paramLabel = "NAME",
      description = "Only runs with a call of this tool.")
  @Nullable String tool;

  @Option(
      names = "--rule",
      paramLabel = "ID",
      description = "Only runs with a call that this rule matched.")
  @Nullable String rule;

  @Option(names = "--user", paramLabel = "ID", description = "Only runs with a call for this user.")
  @Nullable String user;

  @Option(
      names = "--label",
      paramLabel = "NAME=VALUE",
      description = "Only runs with this label. It can be repeated.")
  List<String> labels = new ArrayList<>();

  void check() {
    for (String label : labels) {
      if (label.indexOf('=') < 1) {
        throw CommandException.badInput(
            "--label \"" + label + "\" is not NAME=VALUE; write it as in --label service=shop");
      }
    }
    if (Stream.of(tool, rule, user).anyMatch(name -> name != null && name.isBlank())) {
      throw CommandException.badInput(
          "--tool, --rule or --user is empty; give a name, or leave it out");
    }
  }

  RunTerms terms() {
    RunTerms terms = forks().query().terms();
    labels.forEach(label -> terms.add(RunTerms.Field.LABEL, label));
    return terms;
  }

  /**
   * Whether the run has every label, and a line with the tool, the rule, the user and one of the
   * statuses. The console's list asks the same filter.
   */
  boolean takes(RunSource source, String name, List<StatusFilter> statuses, CallStories stories)
      throws IOException {
    RunFilter forks = forks();
    if (labels.isEmpty() && statuses.isEmpty() && forks.equals(RunFilter.NONE)) {
      return true;
    }
    Predicate<ParsedRecord> wanted =
        statuses.stream()
            .map(status -> forks.with(status).linesOf(name, stories))
            .reduce(Predicate::or)
            .orElseGet(() -> forks.linesOf(name, stories));
    Set<String> missing = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    missing.addAll(labels);
    boolean hasFork = false;
    try (RunReader reader = RunReader.full(source.open(name))) {
      for (ParsedRecord line = reader.nextRecord(); line != null; line = reader.nextRecord()) {
        hasFork = hasFork || wanted.test(line);
        RunLabels.of(line).forEach(missing::remove);
        if (hasFork && missing.isEmpty()) {
          return true;
        }
      }
    }
    return false;
  }

  private RunFilter forks() {
    return RunFilter.ofNames(
        Objects.requireNonNullElse(tool, ""),
        Objects.requireNonNullElse(rule, ""),
        Objects.requireNonNullElse(user, ""));
  }
}
