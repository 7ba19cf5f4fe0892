package deliberate.evidence;

import deliberate.api.CallRefusedException;
import deliberate.api.Decision;
import deliberate.api.Outcome;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.notice.Notices;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** Two signed runs from the real engine: one with a denied call, then a quiet one. */
record SampleRuns(Path home, Path stopped, Path quiet) {
  private static final String CONFIG =
      """
      journal: {signing_key: signer.key, sync: never}
      policy:
        rules:
          - {id: no-drop, tool: drop_table, effect: deny, reason: Tables stay}
      """;

  static SampleRuns in(Path home) throws IOException {
    Evidence.generateKeys(home.resolve("signer"));
    var config = ConfigLoader.parse(CONFIG, home);
    try (var engine = new Engine(config, Clock.systemUTC(), new Notices(line -> {}))) {
      Run stopped = engine.api(SampleRuns.class).startRun("tidy the café's <script>tables");
      stopped.recordDeliberation(
          Decision.of("count_rows(orders)", "Look first")
              .withTool("count_rows")
              .ruledOut("guess", "Too risky")
              .withConfidence(0.8));
      for (String tool : List.of("count_rows", "drop_table")) {
        try {
          stopped.call(ToolCall.of(tool, Map.of("table", "orders")), () -> "12");
        } catch (CallRefusedException expected) {
          stopped.end(Outcome.failure("gave up"));
        }
      }
      Run quiet = engine.api(SampleRuns.class).startRun("say hello");
      quiet.recordDecision(Decision.of("greet", "Manners"), Outcome.success("done"));
      quiet.end(Outcome.success(null));
      Path runs = config.dir().resolve("runs");
      return new SampleRuns(
          home, runs.resolve(stopped.id() + ".jsonl"), runs.resolve(quiet.id() + ".jsonl"));
    }
  }

  Path dir() {
    return home.resolve(".deliberate");
  }

  Path privateKey() {
    return home.resolve("signer.key");
  }

  Path publicKey() {
    return home.resolve("signer.pub");
  }
}
