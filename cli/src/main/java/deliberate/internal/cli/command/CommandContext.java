package deliberate.internal.cli.command;

import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.config.Config;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.engine.StoreServices;
import deliberate.internal.halt.HaltControl;
import deliberate.internal.index.FleetRuns;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.ledger.FileLedger;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.notice.Notices;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** What every command is given: its streams and the options that all commands share. */
public final class CommandContext {
  private final Terminal terminal;
  private @Nullable Config config;
  private @Nullable Config inForce;
  private @Nullable Engine engine;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "The config. Default: DELIBERATE_CONFIG, else ./deliberate.yaml.")
  @Nullable Path configFile;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "Where runs and state are kept. Default: the config's dir.")
  @Nullable Path dir;

  @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON Lines.")
  boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  public CommandContext(Terminal terminal) {
    this.terminal = terminal;
  }

  public Terminal terminal() {
    return terminal;
  }

  public boolean json() {
    return json;
  }

  /** The config, read on first use, with {@code --dir} applied. */
  public Config config() {
    if (config == null) {
      config = readConfig();
      String twin = ConfigLoader.unreadTwin(config);
      if (twin != null) {
        terminal.warn(twin);
      }
    }
    return config;
  }

  /** An engine like an application's, which gives its own warnings. The caller closes it. */
  public Engine startEngine() {
    config = readConfig();
    return Engine.start(config);
  }

  private Config readConfig() {
    Config found = ConfigLoader.find(configFile == null ? null : configFile.toString());
    return dir == null ? found : found.withDir(dir.toAbsolutePath());
  }

  /** The config, with the published policy if it takes that from the store. */
  public Config configInForce() {
    if (inForce == null && config().source().isFromStore()) {
      engine().takePublishedPolicy();
      inForce = engine().policy().get().config();
    }
    return inForce == null ? config() : inForce;
  }

  /** Where this config's runs are. With {@code --dir}, they are that folder's. */
  public RunSource runs() {
    RunFolder local = new RunFolder(dir().resolve("runs"));
    FleetStore fleet =
        dir != null || config().store().url() == null ? null : engine().store().fleet();
    return fleet == null ? local : new FleetRuns(fleet, local);
  }

  /** The ledger that lists {@link #runs}. */
  public Ledger ledger() {
    return runs() instanceof FleetRuns fleet ? fleet.store().ledger() : new FileLedger(dir());
  }

  /** The runs of a folder that the user named, or else the config's. */
  public RunSource runs(@Nullable Path folder) throws IOException {
    return folder == null ? runs() : RunFolder.at(folder);
  }

  /** The store that goes with {@link #runs}, or null if there is none or it holds nothing. */
  public @Nullable StoreServices store() {
    return isStoreElsewhere() || !engine().store().isInUse() ? null : engine().store();
  }

  /** That store's halts, which can be on though it holds nothing else. Null if there is none. */
  public @Nullable HaltControl halts() {
    return isStoreElsewhere() ? null : engine().store().halts();
  }

  private boolean isStoreElsewhere() {
    return dir != null && config().store().url() != null;
  }

  /** The config's store, gate and journal, with no background work. It ends with the command. */
  public synchronized Engine engine() {
    if (engine == null) {
      engine = new Engine(config(), Clock.systemUTC(), new Notices(terminal.err()::println));
    }
    return engine;
  }

  public ApprovalInbox inbox() {
    return engine().store().inbox();
  }

  public synchronized void close() {
    if (engine != null) {
      engine.close();
    }
  }

  /** Takes the arguments if they are only plain shared options; if not, picocli must read them. */
  public boolean takeShared(List<String> arguments) {
    List<String> rest = new ArrayList<>(arguments);
    boolean wantsJson = rest.remove("--json");
    boolean hasDir =
        rest.size() == 2 && rest.get(0).equals("--dir") && !rest.get(1).startsWith("-");
    if (!hasDir && !rest.isEmpty()) {
      return false;
    }
    json = wantsJson;
    dir = hasDir ? Path.of(rest.get(1)) : null;
    return true;
  }

  /** The data folder. With {@code --dir}, no config is read. */
  public Path dir() {
    return dir == null ? config().dir() : dir;
  }
}
