package deliberate.internal.config;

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
}
