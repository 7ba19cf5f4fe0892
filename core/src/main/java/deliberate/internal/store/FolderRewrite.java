package deliberate.internal.store;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes the documents of a folder one by one, while other processes use them. */
public final class FolderRewrite {
  /** What becomes of a document. It is asked again under the document's lock. */
  public interface Edit {
    /** Null to leave it as it is. */
    Transaction.@Nullable Change of(String key, String stored);
  }

  private FolderRewrite() {}

  /**
   * Returns the keys of those that were changed, or would be. A damaged document holds up no other,
   * and is reported at the end. Old revisions remain until {@link Store#dropOldRevisions}.
   */
  public static List<String> apply(Store store, String folder, boolean dryRun, Edit edit) {
    List<String> changed = new ArrayList<>();
    List<StoreException.Damaged> damage = new ArrayList<>();
    store.forEach(
        folder,
        (name, stored) -> {
          String key = folder + "/" + name;
          try {
            if (edit.of(key, stored) != null && (dryRun || change(store, key, edit))) {
              changed.add(key);
            }
          } catch (StoreException.Damaged e) {
            damage.add(e);
          }
        });
    if (!damage.isEmpty()) {
      throw damage.get(0);
    }
    return changed;
  }

  private static boolean change(Store store, String key, Edit edit) {
    return store.transact(
        transaction -> {
          String stored = transaction.get(key);
          Transaction.Change change = stored == null ? null : edit.of(key, stored);
          if (change != null) {
            transaction.changes().put(key, change);
          }
          // This replaces a document's own file. A segment is forced once, when it is rewritten.
          if (StoreLayout.partOf(key).equals(StoreLayout.FILES)) {
            transaction.makeDurable();
          }
          return change != null;
        });
  }
}
