package deliberate.internal.journal.format;

import deliberate.internal.json.JsonLine;
import org.jspecify.annotations.Nullable;

/**
 * The fields that most of a process's lines share, kept from the first line that has them. Threads
 * that race to keep one keep the same.
 */
public final class CachedFields {
  /** The {@code policy} of a call that the default allowed, and no rule spoke of. */
  volatile @Nullable JsonLine allowed;

  /** The last fields of a reversible call that passed the gate with no secret or violation. */
  volatile @Nullable JsonLine closing;
}
