package deliberate.testkit;

import deliberate.api.Registration;
import deliberate.api.Run;
import deliberate.evidence.DecisionRecord;
import deliberate.evidence.Evidence;
import deliberate.internal.config.Config;
import deliberate.internal.engine.Engine;
import deliberate.internal.link.EngineApi;
import deliberate.internal.link.EngineLink;
import deliberate.internal.notice.Notices;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.run.CallScope;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** One test's engine, folder and run. */
final class TestEngine {
  final Thread thread = Thread.currentThread();

  final EngineApi api;
  final Run run;

  private final AtomicReference<Duration> ahead = new AtomicReference<>(Duration.ZERO);
  private final Path folder;
  private final Engine engine;
  private final CallScope scope;
  private final Registration linked;

  TestEngine(Config config, String task, Class<?> test) throws IOException {
    folder = Files.createTempDirectory("deliberate-test");
    InstantSource time = () -> Instant.now().plus(ahead.get());
    engine =
        new Engine(config.isolatedIn(folder), time.withZone(ZoneOffset.UTC), Notices.toStderr());
    api = engine.api(test);
    run = api.startRun(task);
    scope = Objects.requireNonNull(engine.adapterServices().scopes().current());
    linked = EngineLink.lend(api);
  }

  void advance(Duration time) {
    ahead.accumulateAndGet(time, Duration::plus);
  }

  Registration actAs(String agent) {
    return engine.adapterServices().scopes().enter(scope.forSubAgent(agent));
  }

  void remember(ConversationEvent event) {
    engine.adapterServices().memory().remember(scope, event);
  }

  List<DecisionRecord> forks() {
    List<DecisionRecord> lines = new ArrayList<>();
    try (Stream<Path> runs = Files.list(folder.resolve("runs"))) {
      for (Path file : runs.sorted().toList()) {
        Evidence.read(file, lines::add);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return lines.stream()
        .filter(DecisionRecord::isFork)
        .sorted(Comparator.comparing(DecisionRecord::timestamp))
        .toList();
  }

  void close() throws IOException {
    linked.close();
    run.close();
    engine.close();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
