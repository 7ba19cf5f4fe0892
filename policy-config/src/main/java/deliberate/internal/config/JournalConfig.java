package deliberate.internal.config;

import deliberate.internal.yaml.YamlNode;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The {@code journal:} section. */
public record JournalConfig(Sync sync, @Nullable Path signingKey) {
  /** Which lines are forced to disk before the call goes on. */
  public enum Sync {
    ALWAYS,
    IMPORTANT,
    NEVER
  }

  static JournalConfig read(YamlNode section, Path base) {
    YamlNode journal = section.withKeys("sync", "signing_key");
    return new JournalConfig(
        journal.get("sync").keyword(Sync.IMPORTANT), journal.get("signing_key").path(base));
  }

  /** For a test: no line waits for the disk, and no key is read. */
  JournalConfig isolated() {
    return new JournalConfig(Sync.NEVER, null);
  }
}
