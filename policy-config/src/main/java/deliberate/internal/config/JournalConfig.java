package deliberate.internal.config;

import deliberate.internal.yaml.YamlNode;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The {@code journal:} section. */
public record JournalConfig(Sync sync, @Nullable Path signingKey, @Nullable URI timestampUrl) {
  /** Which lines are forced to disk before the call goes on. */
  public enum Sync {
    ALWAYS,
    IMPORTANT,
    NEVER
  }

  static JournalConfig read(YamlNode section, Path base) {
    YamlNode journal = section.withKeys("sync", "signing_key", "timestamp_url");
    YamlNode key = journal.get("timestamp_url");
    String text = key.text();
    URI url = text == null ? null : ApprovalsConfig.httpUrl(text);
    if (text != null && url == null) {
      key.problem("\"timestamp_url\" is not a web address; write http(s)://HOST/PATH");
    }
    return new JournalConfig(
        journal.get("sync").keyword(Sync.IMPORTANT), journal.get("signing_key").path(base), url);
  }

  /** For a test: no line waits for the disk, no key is read, and no authority is asked. */
  JournalConfig isolated() {
    return new JournalConfig(Sync.NEVER, null, null);
  }
}
