package deliberate.internal.engine;

import deliberate.api.Outcome;
import deliberate.internal.activepolicy.ActivePolicy;
import deliberate.internal.activepolicy.PolicyTexts;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.config.Config;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.erasure.ErasedCopies;
import deliberate.internal.event.EventRecorder;
import deliberate.internal.event.EventSinks;
import deliberate.internal.explicit.ApiServices;
import deliberate.internal.explicit.ExplicitApi;
import deliberate.internal.fleet.Heartbeat;
import deliberate.internal.gate.AnnouncedCalls;
import deliberate.internal.gate.Gate;
import deliberate.internal.gate.GateParts;
import deliberate.internal.gate.PendingResults;
import deliberate.internal.gate.Reconciliation;
import deliberate.internal.gate.step.ApprovalStep;
import deliberate.internal.gate.step.ApprovalWait;
import deliberate.internal.gate.step.GatePreview;
import deliberate.internal.gate.step.ShadowStep;
import deliberate.internal.halt.HaltSwitch;
import deliberate.internal.halt.NarrowHalt;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.identity.HostIdentity;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.recovery.AbandonedRuns;
import deliberate.internal.journal.recovery.Recovery;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.journal.shipping.RunShipper;
import deliberate.internal.journal.shipping.ShippedFiles;
import deliberate.internal.ledger.Checkpointer;
import deliberate.internal.link.EngineApi;
import deliberate.internal.livepolicy.ConfigWatcher;
import deliberate.internal.livepolicy.PolicyChanges;
import deliberate.internal.livepolicy.VersionFollower;
import deliberate.internal.notice.Notices;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.pin.ToolPins;
import deliberate.internal.redaction.Redactor;
import deliberate.internal.run.CallScopes;
import deliberate.internal.store.Leases;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.thread.BackgroundTasks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Wires together everything that one config puts in force. Whoever makes it closes it when the
 * process ends.
 */
public final class Engine implements AutoCloseable {
  private static final Duration SHIPPING_PATIENCE = Duration.ofSeconds(5);

  private final Config config;
  private final Notices notices;
  private final RedactedWarnings warnings;
  private final BackgroundTasks background;
  private final @Nullable RunShipper shipper;
  private final Leases leases;
  private final Journal journal;
  private final @Nullable EventSinks events;
  private final LedgerUpkeep ledger;
  private final StoreServices store;
  private final ActivePolicy policy;
  private final PolicyChanges changes;
  private final PendingResults pending;
  private final ApprovalWait waits;
  private final AdapterServices adapters;
  private volatile @Nullable Instant joinedFleet;
  private @Nullable Heartbeat heartbeat;

  /**
   * Connects to nothing yet.
   *
   * @throws StoreException.Misconfigured if the store's or the webhook's settings cannot work
   */
  public Engine(Config config, Clock clock, Notices notices) {
    this.config = config;
    this.notices = notices;
    Redactor redactor = new Redactor(config.redact());
    warnings = new RedactedWarnings(notices, redactor);
    background = new BackgroundTasks(warnings);
    Store documents = StoreServices.open(config);
    leases = documents.leases();
    shipper = documents instanceof FleetStore fleet ? new RunShipper(fleet, config.dir()) : null;
    journal = new Journal(config, clock, redactor, notices, shipper);
    events = config.events().isEmpty() ? null : new EventSinks(config, journal, clock, warnings);
    ledger = new LedgerUpkeep(journal, config.journal().timestampUrl(), clock, events, warnings);
    var recorder = new EventRecorder(journal, events);
    store = new StoreServices(config, clock, documents, recorder, warnings);
    policy = new ActivePolicy(config, new PolicyTexts(config.store().key(), store.lastKnown));
    changes = new PolicyChanges(policy, recorder, warnings);
    pending = new PendingResults(background, System::nanoTime);
    waits = new ApprovalWait(store.inbox(), store.admissions, warnings);
    var scopes = new CallScopes(journal, new HostIdentity(config.identity()));
    var memory = new ConversationMemory(policy, store::history, background);
    var approvals =
        new ApprovalStep(
            store.admissions, store.openTools(), waits, store.approvalEvents, warnings);
    var reconciliation = new Reconciliation();
    var parts =
        new GateParts(
            journal,
            shipper,
            memory,
            store.masked(),
            store.haltSwitch,
            new ToolPins(store.pins(), () -> policy.get().config(), warnings),
            store.inbox(),
            approvals,
            new ShadowStep(memory, store.shadowLimits, store.shadowCounts(), warnings),
            reconciliation,
            events,
            warnings);
    var gate = new Gate(policy, scopes, parts, pending);
    adapters =
        new AdapterServices(
            gate,
            scopes,
            new AnnouncedCalls(journal, policy, reconciliation, events, notices),
            memory,
            notices);
  }

  /** A process's engine: it says on stderr what is in force, and recovers what others left. */
  public static Engine start(Config config) {
    Engine engine = new Engine(config, Clock.systemUTC(), Notices.toStderr());
    engine.warnings.redactor().setUp();
    engine.notices.say(engine.inForce());
    String twin = ConfigLoader.unreadTwin(config);
    if (twin != null) {
      engine.notices.warnOnce(twin, twin);
    }
    for (String impossible : config.policy().impossibleConditions()) {
      engine.notices.warnOnce(impossible, impossible);
    }
    engine.recover();
    engine.joinStore();
    engine.joinFleet();
    HaltSwitch.Halt halt = engine.store.haltSwitch.current();
    if (halt != null) {
      engine.notices.warnOnce(
          "halt",
          "every call is refused: halted by " + halt.by() + "; `deliberate unhalt` ends that");
    }
    for (NarrowHalt narrow : engine.store.haltSwitch.narrow()) {
      engine.warnings.accept(narrow.describe());
    }
    return engine;
  }

  /**
   * Checks the store's key and starts its background work, for a process that stays up.
   *
   * @throws StoreException.Misconfigured if the key or the database's credentials are wrong
   */
  public void joinStore() {
    store.start(background);
    ledger.start(background);
    VersionFollower follower = takePublishedPolicy();
    if (follower != null) {
      background.repeat(
          "read the published policy", VersionFollower.CHECK_MILLIS, 0, follower::check);
      background.repeat("sum up the shadow's verdicts", 500, 0, store.shadowCounts()::store);
    }
    new ConfigWatcher(config, changes, System::nanoTime).start(background);
    StoreErasure erasure = store.erasure();
    background.repeat("follow erasures", 1_000, 0, () -> erasure.follow(this::dropErased));
    background.repeat("clear finished intents", 10_000, 0, journal::forgetFinishedIntents);
    if (shipper != null) {
      shipper.takeOnBacklog();
      background.repeat("ship the journal", 200, 0, shipper::ship);
      background.repeat(
          "renew the lease on history", 500, 0, () -> leases.renew(adapters.memory()::storeAll));
      background.repeat("recover abandoned runs", 60_000, 0, this::recoverAbandoned);
    }
    Duration keep = config.store().keepLocal();
    if (keep != null && store.fleet() != null) {
      var files = new ShippedFiles(store.fleet(), config.dir());
      background.repeat(
          "delete shipped files",
          Math.min(1_000 + keep.toMillis() / 10, 3_600_000),
          3,
          () -> files.deleteBefore(journal.now().minus(keep)));
    }
  }

  /**
   * Lists this process in the inventory. The first report waits a second, out of start-up's way.
   */
  public void joinFleet() {
    Instant joined = journal.now();
    joinedFleet = joined;
    background.repeat(
        "report to the fleet",
        1_000,
        0,
        () -> {
          // With no config, a JVM that calls no tool leaves nothing behind.
          if (Math.abs(journal.now().toEpochMilli() - joined.toEpochMilli()) >= 900
              && (config.file() != null || journal.hasWritten())) {
            heartbeat(joined).beat();
          }
        });
  }

  private synchronized Heartbeat heartbeat(Instant joined) {
    if (heartbeat == null) {
      var status =
          new OwnStatus(
              policy,
              journal,
              adapters.scopes(),
              adapters.announcements().reconciliation(),
              events);
      heartbeat = new Heartbeat(store.inventory(), journal.ids().next("process"), joined, status);
    }
    return heartbeat;
  }

  private synchronized void leaveFleet() {
    Instant joined = joinedFleet;
    if (joined != null && (heartbeat != null || journal.hasWritten())) {
      heartbeat(joined).stop();
    }
  }

  /** Puts the published policy in force. Null, with nothing done, if the policy is the file's. */
  public @Nullable VersionFollower takePublishedPolicy() {
    if (!config.source().isFromStore()) {
      return null;
    }
    var follower = new VersionFollower(store.policies(), store.lastKnown, changes);
    follower.check();
    return follower;
  }

  /** Recovers this folder's runs. In a fleet, ships them and recovers those that have no disk. */
  public Recovery.Report recoverAll() throws IOException {
    Recovery.Report local = Recovery.run(journal);
    List<String> problems = new ArrayList<>(local.problems());
    FleetStore fleet = store.fleet();
    if (shipper != null && fleet != null) {
      shipper.shipFolder();
      problems.addAll(new ShippedFiles(fleet, config.dir()).restoreLines(notices::say));
      dropErased();
    }
    List<Recovery.Recovered> runs = new ArrayList<>(local.runs());
    runs.addAll(recoverAbandoned());
    ledger.finish();
    return new Recovery.Report(runs, local.liveWriters(), problems);
  }

  /** Lets go of this process's and this folder's copies of what has been erased in the store. */
  public void dropErased() {
    adapters.memory().forgetStored();
    FleetStore fleet = store.fleet();
    if (fleet != null) {
      new ErasedCopies(fleet, config.dir(), journal.signingKey()).replaceFiles(warnings);
    }
  }

  private List<Recovery.Recovered> recoverAbandoned() {
    FleetStore fleet = store.fleet();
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
    return new ExplicitApi(
        new ApiServices(
            adapters,
            policy,
            journal,
            store.inbox(),
            store.admissions,
            waits,
            new GatePreview(store.haltSwitch, adapters.memory(), store.limitPreview),
            store::documents,
            background),
        near);
  }

  /** The config that it started with. */
  public Config config() {
    return config;
  }

  public Notices notices() {
    return notices;
  }

  public ActivePolicy policy() {
    return policy;
  }

  public StoreServices store() {
    return store;
  }

  public Journal journal() {
    return journal;
  }

  public Checkpointer checkpointer() {
    return ledger.checkpointer;
  }

  public AdapterServices adapterServices() {
    return adapters;
  }

  @Override
  public void close() {
    // First, so that no approval is used by a process that is ending.
    background.stop();
    long began = System.nanoTime();
    pending.catchUpWithAll();
    adapters.memory().storeAll();
    leases.end(adapters.memory()::storeAll);
    adapters.scopes().process().run().end(Outcome.unknown("The process ended"));
    journal.close();
    try {
      if (shipper != null) {
        // A database that hangs may have used up the time already.
        Duration left = SHIPPING_PATIENCE.minusNanos(System.nanoTime() - began);
        shipper.finish(left.toSeconds() < 1 ? Duration.ofSeconds(1) : left);
      }
      if (journal.hasWritten()) {
        ledger.finish();
      }
    } catch (StoreException e) {
      String warning =
          "some of the journal is only in %s; the next start there, or `recover`, ships it: %s";
      warnings.accept(warning.formatted(config.dir(), e.getMessage()));
    }
    if (events != null) {
      events.close();
    }
    leaveFleet();
    store.close();
  }

  private String inForce() {
    return (config.file() == null ? "no config" : "config " + config.file())
        + ", mode "
        + word(config.mode())
        // An emptied config allows everything, and must not look like a guard.
        + (config.policy().allowsEverything() ? " with no rules" : "")
        + ", capture "
        + word(config.capture().mode())
        + (adapters.capture().asks() ? " (" + word(config.capture().style()) + ")" : "")
        + ", recording to "
        + config.dir();
  }

  private static String word(Enum<?> keyword) {
    return keyword.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private void recover() {
    try {
      Recovery.Report report = Recovery.run(journal);
      if (!report.runs().isEmpty()) {
        notices.say("sealed " + report.runs().size() + " run(s) that an earlier process left open");
      }
      if (shipper != null) {
        for (Recovery.Recovered run : report.runs()) {
          shipper.watch(run.runId());
        }
      }
      for (String problem : report.problems()) {
        notices.warnOnce(problem, problem);
      }
    } catch (IOException e) {
      notices.warnOnce("recovery", "runs left open could not be recovered: " + Journal.cause(e));
    }
  }
}
