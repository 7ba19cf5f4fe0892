package deliberate.internal.cli.policy;

import deliberate.internal.config.Config;
import deliberate.internal.config.NamedTools;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The names of the tools that a command has seen called, to check a config's spelling against. */
final class CalledTools {
  // Names come from models and from input of any length.
  private static final int MAX_TOOLS = 10_000;
  private static final int MAX_NAME = 256;
  private static final int MAX_RUNS = 1_000;

  private final Set<String> names = new TreeSet<>();

  void add(@Nullable String name) {
    if (name != null && name.length() <= MAX_NAME && names.size() < MAX_TOOLS) {
      names.add(name);
    }
  }

  void addFrom(ParsedRecord fork) {
    add(fork.text(RecordField.TOOL));
    add(fork.text(RecordField.SERVER_NAME));
  }

  void addFromNewestRuns(RunSource source) throws IOException {
    List<String> runs =
        source.list().stream()
            .map(RunSource.Stored::name)
            .filter(name -> name.endsWith(RunSource.SUFFIX))
            .toList();
    for (String run : runs.subList(Math.max(0, runs.size() - MAX_RUNS), runs.size())) {
      try (RunReader reader = RunReader.brief(source.open(run))) {
        for (RunLine line = reader.next(); line != null; line = reader.next()) {
          ParsedRecord entry = line.entry();
          if (entry != null && entry.isFork()) {
            addFrom(entry);
          }
        }
      }
    }
  }

  List<String> misspellingsIn(Config config) {
    return new NamedTools(config).misspellings(names);
  }
}
