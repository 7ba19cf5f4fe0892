package deliberate.internal.livepolicy;

import deliberate.internal.event.EventRecorder;
import deliberate.internal.json.Json;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoredFields;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The published versions in the store. None is ever changed or removed. */
public record PolicyVersions(Store store, EventRecorder recorder) {
  /** The one document that processes poll: the number of each scope's newest version. */
  private static final String NEWEST = "policy/newest";

  private static final String FOLDER = "policy-versions";

  /** The caller has checked the text. */
  public PolicyVersion publish(
      PolicyVersion.Scope scope, String text, PolicyVersion.Note note, @Nullable SigningKey key) {
    PolicyVersion published =
        store.transact(
            transaction -> {
              Map<PolicyVersion.Scope, Long> newest = parseNewest(transaction.get(NEWEST));
              long number = newest.values().stream().reduce(0L, Math::max) + 1;
              long previous = newest.getOrDefault(scope, 0L);
              var unsigned = new PolicyVersion(number, scope, text, null, previous, note);
              PolicyVersion version = key == null ? unsigned : unsigned.signedWith(key);
              newest.put(scope, number);
              transaction.makeDurable();
              transaction.put(key(number), version.toJson(), null);
              transaction.put(NEWEST, write(newest), null);
              return version;
            });
    record(published);
    return published;
  }

  private void record(PolicyVersion version) {
    PolicyVersion.Note note = version.note();
    Map<String, Object> change =
        Json.object(
            "version", version.number(),
            "service", version.scope().service(),
            "shadow", version.scope().isShadow(),
            "signed", version.signature() != null,
            "restores", note.restores() == 0 ? null : note.restores(),
            "digest", note.digest());
    String action = "publish " + version.title() + " " + version.scope();
    PolicyChanges.record(recorder, action, note.by(), change, note.reason());
  }

  public Map<PolicyVersion.Scope, Long> newest() {
    return parseNewest(store.get(NEWEST));
  }

  public @Nullable PolicyVersion get(long number) {
    String stored = number < 1 ? null : store.get(key(number));
    PolicyVersion version = stored == null ? null : PolicyVersion.parse(key(number), stored);
    if (version != null && (version.number() != number || version.previous() >= number)) {
      throw new StoreException.Damaged(key(number), "its numbers do not fit its name");
    }
    return version;
  }

  /** Oldest first. */
  public List<PolicyVersion> all() {
    List<PolicyVersion> all = new ArrayList<>();
    store.forEach(FOLDER, (name, json) -> all.add(PolicyVersion.parse(FOLDER + "/" + name, json)));
    all.sort(Comparator.comparingLong(PolicyVersion::number));
    return all;
  }

  private static String key(long number) {
    return FOLDER + "/" + number;
  }

  private static Map<PolicyVersion.Scope, Long> parseNewest(@Nullable String stored) {
    Map<PolicyVersion.Scope, Long> newest = new LinkedHashMap<>();
    if (stored != null) {
      for (StoredFields scope : StoredFields.parse(NEWEST, stored).objects("scopes")) {
        newest.put(PolicyVersion.Scope.read(scope), scope.number("number"));
      }
    }
    return newest;
  }

  private static String write(Map<PolicyVersion.Scope, Long> newest) {
    List<Object> scopes = new ArrayList<>();
    newest.forEach(
        (scope, number) ->
            scopes.add(
                Json.object(
                    "service", scope.service(), "shadow", scope.isShadow(), "number", number)));
    return StoredFields.document("scopes", scopes);
  }
}
