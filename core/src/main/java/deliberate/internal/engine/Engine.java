package deliberate.internal.engine;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.approval.Shared;
import deliberate.internal.capture.Capture;
import deliberate.internal.config.Config;
import deliberate.internal.gate.AnnouncedCalls;
import deliberate.internal.gate.Gate;
import deliberate.internal.identity.HostIdentity;
import deliberate.internal.journal.AbandonedRuns;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.Recovery;
import deliberate.internal.link.EngineApi;
import deliberate.internal.notice.Notices;
import deliberate.internal.redaction.Redactor;
import deliberate.internal.run.CallScopes;
import deliberate.internal.run.ConversationMemory;
import deliberate.internal.store.FleetStore;
import deliberate.internal.store.HaltSwitch;
import deliberate.internal.store.RunShipper;
import deliberate.internal.store.StoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Everything that one config puts in force. Whoever makes it closes it when the process ends. */
public final class Engine implements AutoCloseable {
  private final Config config;
  private final Notices notices;
  private final Redactor redactor;
  private final Capture capture;
  private final Shared shared;
  private final Journal journal;
  private final CallScopes scopes;
  private final ConversationMemory memory;
  private final Gate gate;
  private final AnnouncedCalls announcements;

  public Engine(Config config, Clock clock, Notices notices) {
    this.config = config;
    this.notices = notices;
    redactor = new Redactor(config.redact());
    capture = new Capture(config.capture());
    shared = new Shared(config, clock, new EventRecorder(this));
    journal = new Journal(config, clock, redactor, notices, shared.shipper());
    scopes = new CallScopes(journal, new HostIdentity(config.identity()));
    memory = new ConversationMemory(config.policy(), shared);
    gate = new Gate(config, clock, journal, scopes, memory, shared, redactor, notices);
    announcements = new AnnouncedCalls(gate);
  }

  /** A process's engine: it says on stderr what is in force, and recovers what others left. */
  public static Engine start(Config config) {
    Engine engine = new Engine(config, Clock.systemUTC(), Notices.toStderr());
    engine.notices.say(engine.inForce());
    for (String impossible : config.policy().impossibleConditions()) {
      engine.notices.warnOnce(impossible, impossible);
    }
    engine.recover();
    engine.joinStore();
    HaltSwitch.Halt halt = engine.shared.halt().current();
    if (halt != null) {
      engine.notices.warnOnce(
          "halt",
          "every call is refused: halted by " + halt.by() + "; `deliberate unhalt` ends that");
    }
    return engine;
  }

  /**
   * Checks the store's key and starts its background work, for a process that stays up.
   *
   * @throws StoreException.Misconfigured if the key or the database's credentials are wrong
   */
  public void joinStore() {
    shared.start();
    shared.repeat("clear finished intents", 10_000, 0, journal::forgetFinishedIntents);
    if (shared.fleet() != null) {
      shared.repeat("recover abandoned runs", 60_000, 0, this::recoverAbandoned);
    }
  }

  /**
   * Recovers this folder's runs and, in a fleet, ships them and recovers those that have no disk.
   */
  public Recovery.Report recoverAll() throws IOException {
    Recovery.Report local = journal.recover();
    RunShipper shipper = shared.shipper();
    if (shipper != null) {
      shipper.rescan();
      shipper.drain();
    }
    List<Recovery.Recovered> runs = new ArrayList<>(local.runs());
    runs.addAll(recoverAbandoned());
    return new Recovery.Report(runs, local.liveWriters(), local.problems());
  }

  private List<Recovery.Recovered> recoverAbandoned() {
    FleetStore fleet = shared.fleet();
    try {
      return fleet == null
          ? List.of()
          : AbandonedRuns.recover(journal, fleet, AbandonedRuns.SILENCE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The API for an application; {@code near} is one of its classes. */
  public EngineApi api(Class<?> near) {
    return new ExplicitApi(this, near);
  }

  public Config config() {
    return config;
  }

  public Notices notices() {
    return notices;
  }

  public Redactor redactor() {
    return redactor;
  }

  public Capture capture() {
    return capture;
  }

  public Shared shared() {
    return shared;
  }

  public Journal journal() {
    return journal;
  }

  public CallScopes scopes() {
    return scopes;
  }

  public ConversationMemory memory() {
    return memory;
  }

  public AdapterServices adapterServices() {
    return new AdapterServices(gate, scopes, announcements, memory, notices);
  }

  public Gate gate() {
    return gate;
  }

  public AnnouncedCalls announcements() {
    return announcements;
  }

  @Override
  public void close() {
    shared.stopChores();
    scopes.process().run().end(Outcome.unknown("The process ended"));
    journal.close();
    shared.close();
  }

  private String inForce() {
    return (config.file() == null ? "no config" : "config " + config.file())
        + ", mode "
        + word(config.mode())
        // An emptied config allows everything, and must not look like a guard.
        + (config.policy().allowsEverything() ? " with no rules" : "")
        + ", capture "
        + word(config.capture().mode())
        + (capture.asks() ? " (" + word(capture.style()) + ")" : "")
        + ", recording to "
        + config.dir();
  }

  private static String word(Enum<?> keyword) {
    return keyword.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private void recover() {
    try {
      Recovery.Report report = journal.recover();
      if (!report.runs().isEmpty()) {
        notices.say("sealed " + report.runs().size() + " run(s) that an earlier process left open");
      }
      for (String problem : report.problems()) {
        notices.warnOnce(problem, problem);
      }
    } catch (IOException e) {
      notices.warnOnce("recovery", "runs left open could not be recovered: " + Journal.cause(e));
    }
  }
}
