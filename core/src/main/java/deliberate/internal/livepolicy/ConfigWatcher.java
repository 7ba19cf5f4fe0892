package deliberate.internal.livepolicy;

import deliberate.internal.config.Config;
import deliberate.internal.config.ConfigComparison;
import deliberate.internal.config.ConfigFiles;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.json.Json;
import deliberate.internal.thread.BackgroundTasks;
import deliberate.internal.yaml.ConfigException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows a config's files. It compares them with what was read, since a file system's own notices
 * miss a swapped link and a network share.
 */
public final class ConfigWatcher {
  /**
   * How long the files must stay as they are, so that half of a save is not taken for the whole.
   */
  static final Duration QUIET = Duration.ofSeconds(1);

  private final Config started;
  private final PolicyChanges changes;
  private final LongSupplier nanoTime;
  private ConfigFiles files;
  private long readAt;

  /** What follows from the latest reading, once its files have been quiet. */
  private @Nullable Runnable due;

  private boolean wasRefused;
  private boolean hasWarned;

  public ConfigWatcher(Config started, PolicyChanges changes, LongSupplier nanoTime) {
    this.started = started;
    this.changes = changes;
    this.nanoTime = nanoTime;
    files = started.source().files();
  }

  public void start(BackgroundTasks background) {
    if (started.file() != null) {
      background.repeat(
          "watch the config", started.source().reloads() ? 150 : 1_000, 0, this::check);
    }
  }

  void check() {
    if (!started.source().reloads()) {
      warnIfChanged();
    } else if (!files.areUntouched()) {
      read();
    } else if (due != null && nanoTime.getAsLong() - readAt >= QUIET.toNanos()) {
      Runnable now = due;
      due = null;
      now.run();
    }
  }

  private void warnIfChanged() {
    Path changed = hasWarned ? null : files.firstChanged();
    if (changed != null) {
      hasWarned = true;
      changes.say(
          "warning: "
              + changed
              + " has changed, but this process keeps what it read at its start; restart it, with"
              + " reload: true if later changes should apply by themselves");
    }
  }

  /** At once, so that compiling the rules takes none of the time after the wait. */
  private void read() {
    readAt = nanoTime.getAsLong();
    due = null;
    var tried = new ConfigFiles();
    try {
      Config later = ConfigLoader.again(started, tried);
      due = () -> apply(later);
    } catch (ConfigException e) {
      due = () -> refuse(e);
    }
    files = tried;
  }

  private void apply(Config later) {
    List<String> waiting = ConfigComparison.needingRestart(started, later);
    try {
      changes.apply(
          inForce -> {
            ConfigComparison.refuseEmptied(inForce, later);
            return inForce.reloaded(later);
          },
          "reload " + started.file(),
          "reload",
          Json.object("needs_restart", waiting.isEmpty() ? null : waiting));
    } catch (ConfigException e) {
      refuse(e);
      return;
    }
    if (wasRefused) {
      wasRefused = false;
      changes.say(started.file() + " is valid again, and in force");
    }
    if (!waiting.isEmpty()) {
      changes.say(
          "warning: these keys of %s have changed, and need a restart: %s"
              .formatted(started.file(), String.join(", ", waiting)));
    }
  }

  private void refuse(ConfigException e) {
    wasRefused = true;
    changes.say(
        "warning: the config was not reloaded, and the last good policy stays in force: "
            + String.valueOf(e.getMessage()).replace("\n", " | "));
  }
}
