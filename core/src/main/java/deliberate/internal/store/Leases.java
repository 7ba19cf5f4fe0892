package deliberate.internal.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How replicas know that no history is waiting in another's memory. A replica holds a short lease,
 * and renews it only while all of its history is stored. The defaults are for a store that no
 * process can be cut off from.
 */
public interface Leases {
  Leases NONE = new Leases() {};

  /** The id of this process's lease, which the first call takes. Null if it needs none. */
  default @Nullable String own() {
    return null;
  }

  /** Some history could not be stored. Returns once no other replica trusts the lease. */
  default void fellBehind() {}

  /** Renews the lease, if {@code catchUp} leaves nothing behind. */
  default void renew(Runnable catchUp) {}

  /** Gives the lease back as the process ends, on the same condition. */
  default void end(Runnable catchUp) {}

  /**
   * Throws {@link StoreException} if one of these replicas may have history that is not stored.
   *
   * @return true if one may have caught up only just now, so that the history must be read again
   */
  default boolean requireCaughtUp(List<String> ids) {
    return false;
  }
}
