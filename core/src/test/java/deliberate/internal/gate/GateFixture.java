package deliberate.internal.gate;

import deliberate.api.Verdict;
import deliberate.internal.call.Call;
import deliberate.internal.config.Config;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.gate.step.EntryTerms;
import deliberate.internal.gate.step.GatedCall;
import deliberate.internal.gate.step.Step;
import deliberate.internal.journal.Journal;
import deliberate.internal.notice.Notices;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import deliberate.internal.thread.BackgroundTasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Real parts in a temporary folder, for tests of the gate and of one step at a time. */
public abstract class GateFixture {
  @TempDir protected Path folder;
  protected final List<String> warnings = new CopyOnWriteArrayList<>();
  protected final AtomicLong nanoTime = new AtomicLong();
  protected Engine engine;
  protected GateParts parts;
  protected CallScope scope;
  private final BackgroundTasks background = new BackgroundTasks(warnings::add);

  protected void start(String yaml) {
    engine = new Engine(config(yaml), Clock.systemUTC(), new Notices(warnings::add));
    parts = engine.adapterServices().gate().parts();
    scope = engine.adapterServices().scopes().start(RunState.Origin.API, "task");
  }

  @AfterEach
  protected void stop() {
    background.stop();
    engine.close();
  }

  protected Config config(String yaml) {
    return ConfigLoader.parse("journal: {sync: never}\n" + yaml, folder);
  }

  protected Gate gate(Step... steps) {
    return new Gate(
        engine.policy(),
        engine.adapterServices().scopes(),
        parts,
        new PendingResults(background, nanoTime::get),
        List.of(steps));
  }

  protected Call call(String tool, String arguments) {
    return Call.of("test", tool, null, engine.policy().get().capture().read(arguments));
  }

  protected GatedCall gated(String tool, String arguments) {
    return gated(call(tool, arguments), EntryTerms.of(EntryTerms.Kind.ORDINARY, null));
  }

  protected GatedCall gated(Call call, EntryTerms terms) {
    return new GatedCall(
        call,
        scope,
        engine.policy().get(),
        terms,
        call.sent().deliberation(),
        scope.fork(engine.journal(), "test"));
  }

  protected Verdict verdict(String tool, String arguments) {
    return engine.adapterServices().gate().judge(call(tool, arguments), scope).verdict();
  }

  /** The lines of the fixture's run so far. */
  protected List<String> lines() throws IOException {
    return Files.readAllLines(Journal.runFile(engine.config().dir(), scope.run().log().id()));
  }
}
