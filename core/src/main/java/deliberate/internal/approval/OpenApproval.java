package deliberate.internal.approval;

import deliberate.internal.store.StoredFields;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a list says of an open approval, so that it need not read the call, which may be large.
 *
 * @param size the characters in its stored document
 */
public record OpenApproval(String id, String tool, Instant created, Instant expires, long size) {
  private static final int MAX_TOOL = 128;

  static OpenApproval of(StoredApproval held, String stored) {
    String tool = held.tool().substring(0, Math.min(held.tool().length(), MAX_TOOL));
    return new OpenApproval(
        held.id(), tool, held.approval().created(), held.approval().expires(), stored.length());
  }

  /** Returns null for an entry of the first release, which has only {@code expires}. */
  static @Nullable OpenApproval parse(String id, StoredFields entry) {
    String tool = entry.optionalText("tool");
    return tool == null
        ? null
        : new OpenApproval(
            id, tool, entry.time("created"), entry.time("expires"), entry.number("size"));
  }

  String toJson() {
    return StoredFields.begin()
        .field("expires", expires.toEpochMilli())
        .field("created", created.toEpochMilli())
        .field("tool", tool)
        .field("size", size)
        .end()
        .toString();
  }
}
