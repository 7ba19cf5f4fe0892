package deliberate.internal.cli.runs;

import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.cli.CliRun;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.notice.Notices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A config with a signing key, and runs that the real engine writes under it. */
final class RecordedFolder {
  final Path config;
  final Path publicKey;

  /** {@code journal} is more keys for that section, and {@code rest} more sections. */
  RecordedFolder(Path home, String journal, String rest) throws IOException {
    CliRun.of("keygen", "--out", home.resolve("journal"));
    publicKey = home.resolve("journal.pub");
    config =
        Files.writeString(
            home.resolve("deliberate.yaml"),
            "journal: {signing_key: journal.key, sync: never, " + journal + "}\n" + rest);
  }

  Engine engine(int daysAgo) {
    Clock clock = Clock.offset(Clock.systemUTC(), Duration.ofDays(-daysAgo));
    return new Engine(ConfigLoader.load(config), clock, new Notices(line -> {}));
  }

  /** Returns the files of the new runs. */
  List<Path> record(int runs, int daysAgo) {
    List<Path> files = new ArrayList<>();
    try (Engine engine = engine(daysAgo)) {
      for (int i = 0; i < runs; i++) {
        try (Run run = engine.api(getClass()).startRun("task " + i)) {
          run.call(ToolCall.of("look_up", "{}"), () -> "found");
          files.add(config.resolveSibling(".deliberate/runs/" + run.id() + ".jsonl"));
        }
      }
    }
    return files;
  }

  CliRun cli(Object... words) {
    return CliRun.of(Stream.concat(Stream.of(words), Stream.of("--config", config)).toArray());
  }
}
