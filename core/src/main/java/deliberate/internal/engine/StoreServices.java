package deliberate.internal.engine;

import deliberate.internal.approval.AdmissionControl;
import deliberate.internal.approval.ApprovalEvents;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.approval.ApprovalRewrite;
import deliberate.internal.approval.ToolsWithOpenApprovals;
import deliberate.internal.config.ApprovalsConfig;
import deliberate.internal.config.Config;
import deliberate.internal.config.JournalConfig;
import deliberate.internal.event.EventRecorder;
import deliberate.internal.event.WebhookOutbox;
import deliberate.internal.fleet.FleetInventory;
import deliberate.internal.halt.HaltControl;
import deliberate.internal.halt.HaltSwitch;
import deliberate.internal.history.StoredHistory;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.limit.LimitPreview;
import deliberate.internal.link.Documents;
import deliberate.internal.livepolicy.PolicyVersions;
import deliberate.internal.livepolicy.ShadowCounts;
import deliberate.internal.livepolicy.ShadowLimits;
import deliberate.internal.masked.MaskedValues;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.pin.PinStore;
import deliberate.internal.session.SessionStore;
import deliberate.internal.slack.SlackApp;
import deliberate.internal.store.CachedDocument;
import deliberate.internal.store.EncryptedDocuments;
import deliberate.internal.store.ErasureRequest;
import deliberate.internal.store.FileStore;
import deliberate.internal.store.KeyChange;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import deliberate.internal.thread.BackgroundTasks;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The configured store, and the parts that keep their documents in it. */
public final class StoreServices {
  private static final Duration SWEEP_EVERY = Duration.ofHours(1);
  private static final Duration CLOSING_PATIENCE = Duration.ofSeconds(5);

  final StoreKey key;

  /** On this disk, for what a process must know when the store cannot be read. */
  final Store lastKnown;

  final HaltSwitch haltSwitch;
  private final ToolsWithOpenApprovals openTools;
  final ApprovalEvents approvalEvents;
  final AdmissionControl admissions;
  final ShadowLimits shadowLimits;
  final LimitPreview limitPreview;
  private final Config config;
  private final Clock clock;
  private final RedactedWarnings warnings;
  private final Store store;
  private final @Nullable WebhookOutbox outbox;
  private final ApprovalInbox inbox;
  private final @Nullable SlackApp slack;
  private final EventRecorder recorder;
  private final PinStore pins;
  private final PolicyVersions policies;
  private final ShadowCounts shadowCounts;
  private final MaskedValues masked;
  private Instant nextSweep;

  /** Connects to nothing, and creates nothing. */
  StoreServices(
      Config config, Clock clock, Store store, EventRecorder recorder, RedactedWarnings warnings) {
    this.config = config;
    this.clock = clock;
    this.store = store;
    this.warnings = warnings;
    String service = config.labels().get("service");
    lastKnown = folder(config, "last-known");
    key = new StoreKey(store, config.store().key());
    masked = new MaskedValues(store, key, clock);
    haltSwitch = new HaltSwitch(store, lastKnown, service, warnings, System::nanoTime);
    openTools = new ToolsWithOpenApprovals(store);
    ApprovalsConfig.Webhook webhook = config.approvals().webhook();
    outbox = webhook == null ? null : new WebhookOutbox(store, webhook, clock, warnings);
    approvalEvents =
        new ApprovalEvents(store, outbox, config.approvals(), recorder, clock, warnings);
    inbox = new ApprovalInbox(store, key, clock, approvalEvents, warnings.redactor(), openTools);
    Map<String, String> labels = new LinkedHashMap<>(config.labels());
    labels.replaceAll((name, value) -> warnings.redactor().begin().text(value));
    admissions =
        new AdmissionControl(store, key, inbox, openTools, config.approvals(), labels, clock);
    slack = SlackApp.of(config.approvals(), store, inbox, clock, warnings);
    this.recorder = recorder;
    pins = new PinStore(store, recorder);
    policies = new PolicyVersions(store, recorder);
    shadowCounts = new ShadowCounts(store);
    shadowLimits = new ShadowLimits(store, key);
    limitPreview = new LimitPreview(store, key, clock);
    nextSweep = clock.instant().plusSeconds(10);
  }

  static Store open(Config config) {
    String url = config.store().url();
    return url == null ? folder(config, "store") : FleetStore.open(url);
  }

  public ApprovalInbox inbox() {
    return inbox;
  }

  public ToolsWithOpenApprovals openTools() {
    return openTools;
  }

  public MaskedValues masked() {
    return masked;
  }

  /** Null without {@code approvals.slack}. */
  public @Nullable SlackApp slack() {
    return slack;
  }

  public HaltControl halts() {
    return new HaltControl(
        store, haltSwitch, inbox::voidOpen, recorder, warnings.redactor(), clock);
  }

  public PinStore pins() {
    return pins;
  }

  public SessionStore sessions() {
    return new SessionStore(store, key, clock);
  }

  /** On files it has a folder of its own, so that a process that only records makes no store. */
  public FleetInventory inventory() {
    Store reports = fleet() != null ? store : new FileStore(config.dir().resolve("fleet"), false);
    return new FleetInventory(reports, clock);
  }

  public PolicyVersions policies() {
    return policies;
  }

  public ShadowCounts shadowCounts() {
    return shadowCounts;
  }

  public String location() {
    return store.location();
  }

  /** Null with the file store. */
  public @Nullable FleetStore fleet() {
    return store instanceof FleetStore fleet ? fleet : null;
  }

  /** Whether the store may hold approvals, history or decisions. Asking creates nothing. */
  public boolean isInUse() {
    return key.isClaimed();
  }

  /** Throws {@link StoreException.Misconfigured} unless the config has the store's key. */
  public void checkKey() {
    if (fleet() != null) {
      if (config.store().key() == null) {
        throw new StoreException.Misconfigured(
            "store.url needs a store.key that all replicas share;"
                + " make one with: openssl rand -hex 32");
      }
      key.claim();
      haltSwitch.refresh();
      openTools.refresh();
    } else if (store.exists() && config.store().key() != null) {
      key.checkIfUsed();
    }
  }

  /** Erases the conversations' histories that are asked for, and returns how many. */
  public long eraseHistories(ErasureRequest erasure) {
    return StoredHistory.erase(store, key, erasure);
  }

  public StoreErasure erasure() {
    return new StoreErasure(store, key, inbox, masked);
  }

  public KeyChange keyChange() {
    return new KeyChange(store);
  }

  /**
   * Encrypts what is stored under the newest key, and returns how many things were not.
   *
   * @param collections those of {@link #documents}, whose names the store hides
   */
  public long reseal(Collection<String> collections) {
    long count =
        new ApprovalRewrite(store, key, inbox).reseal()
            + StoredHistory.reseal(store, key)
            + masked.reseal();
    for (String collection : collections) {
      count += new EncryptedDocuments(store, key, collection).reseal();
    }
    store.dropOldRevisions();
    return count;
  }

  Documents documents(String collection) {
    return new EncryptedDocuments(store, key, collection);
  }

  StoredHistory history(String conversation) {
    return new StoredHistory(store, key, conversation, clock);
  }

  /**
   * Checks the key, and starts the background work. An outage is a warning, since calls that do not
   * need the store can go on.
   */
  void start(BackgroundTasks background) {
    try {
      checkKey();
    } catch (StoreException.Misconfigured e) {
      store.close();
      throw e;
    } catch (StoreException e) {
      warnings.accept("calls that need the store are refused until it is back: " + e.getMessage());
      haltSwitch.recall();
    }
    if (fleet() != null) {
      background.repeat(
          "read the halt switch", CachedDocument.REFRESH_MILLIS, 0, haltSwitch::refresh);
      background.repeat(
          "read which tools have approvals", CachedDocument.REFRESH_MILLIS, 0, openTools::refresh);
    } else if (System.getenv("KUBERNETES_SERVICE_HOST") != null) {
      warnings.accept(
          "on Kubernetes with the file store, limits, approvals and the halt switch are per pod,"
              + " and end with it; set store.url to share them");
    }
    background.repeat("remove what has expired", 1_000, 50, this::removeExpired);
    background.repeat("check the store's key", StoreKey.REFRESH_MILLIS, 0, this::refreshKey);
    if (outbox != null) {
      background.repeat("send webhook events", 250, 0, outbox::deliver);
    }
    if (slack != null) {
      slack.start(background);
    }
  }

  /** Gives waiting webhook events and Slack messages a few seconds. */
  void close() {
    try {
      shadowCounts.store();
    } catch (StoreException e) {
      warnings.accept("the shadow's last verdicts are only in the records: " + e.getMessage());
    }
    if (outbox != null) {
      outbox.deliverFor(CLOSING_PATIENCE.toMillis());
    }
    if (slack != null) {
      slack.finish(CLOSING_PATIENCE);
    }
    store.close();
  }

  private static Store folder(Config config, String name) {
    return new FileStore(
        config.dir().resolve(name), config.journal().sync() != JournalConfig.Sync.NEVER);
  }

  private void refreshKey() {
    try {
      key.refresh(warnings);
    } catch (StoreException outage) {
      // A call that needs the store reports it.
    }
  }

  private void removeExpired() {
    if (store.exists()) {
      StoreException.Damaged.passing(List.<Runnable>of(inbox::expire, this::sweep), Runnable::run);
    }
  }

  private void sweep() {
    Instant now = clock.instant();
    if (now.isAfter(nextSweep)) {
      nextSweep = now.plus(SWEEP_EVERY);
      store.sweep(now);
    }
  }
}
