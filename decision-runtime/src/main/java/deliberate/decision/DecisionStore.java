package deliberate.decision;

import deliberate.internal.decision.DecisionDocuments;
import deliberate.internal.link.Documents;
import deliberate.internal.link.EngineApi;
import deliberate.internal.store.ErasureRequest;
import deliberate.internal.store.StoreException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One tenant's decisions in the store. */
final class DecisionStore {
  private final DecisionDocuments documents;
  private final Documents decisions;
  private final Documents waiting;
  private final String tenant;

  DecisionStore(EngineApi engine, @Nullable String tenant) {
    this.tenant = Objects.requireNonNullElse(tenant, "");
    documents = new DecisionDocuments(engine);
    decisions = documents.of(this.tenant);
    waiting = documents.waiting();
  }

  Optional<DecisionResult<String>> result(String id) {
    return decisions.get(key(id)).map(text -> parse(text).result());
  }

  StoredDecision require(String id) {
    return parse(text(id));
  }

  void forEach(Consumer<DecisionResult<String>> reader) {
    decisions.forEach((id, text) -> reader.accept(parse(text).result()));
  }

  /** Newest first. */
  List<DecisionResult<String>> results() {
    return decisions.list("").values().stream()
        .map(text -> parse(text).result())
        .sorted(
            Comparator.<DecisionResult<String>, Instant>comparing(one -> one.provenance().at())
                .thenComparing(DecisionResult::id)
                .reversed())
        .toList();
  }

  DecisionResult<String> expect(String id, String choice) {
    return change(
        id,
        stored -> {
          ResultEdit<String> edit = new ResultEdit<>(stored.result());
          edit.expected = ChoiceNames.among(ImmutableResult.choices(stored.result()), choice);
          return StoredDecision.of(edit.done(), stored.pending());
        });
  }

  int prune(Instant before) {
    return documents.erase(tenant, new ErasureRequest(before, null, null, false));
  }

  void add(StoredDecision stored) {
    documents.tenants().putIfAbsent(tenant, "");
    // First, so that a crash cannot leave a waiting decision that nothing looks for.
    index(stored, false);
    decisions.putIfAbsent(stored.result().id(), RecordJson.text(stored));
  }

  /** Changes a decision atomically. The change may be tried again, and may throw to give up. */
  DecisionResult<String> change(String id, UnaryOperator<StoredDecision> change) {
    while (true) {
      String text = text(id);
      StoredDecision before = parse(text);
      StoredDecision after = change.apply(before).askedBy(before.asker());
      if (decisions.replace(key(id), text, RecordJson.text(after))) {
        index(after, before.pending() != null);
        return after.result();
      }
    }
  }

  private void index(StoredDecision stored, boolean wasWaiting) {
    if (stored.pending() != null) {
      waiting.putIfAbsent(stored.result().id(), tenant);
    } else if (wasWaiting) {
      waiting.remove(stored.result().id());
    }
  }

  private String text(String id) {
    String whose = tenant.isEmpty() ? " that has no tenant" : " of tenant " + tenant;
    String absent = "there is no decision " + id + whose + " in this store";
    return decisions.get(key(id)).orElseThrow(() -> DecisionException.invalid(absent));
  }

  private static String key(String id) {
    return id.strip().toLowerCase(Locale.ROOT);
  }

  private static StoredDecision parse(String text) {
    try {
      return (StoredDecision)
          Objects.requireNonNull(
              RecordJson.read(DecisionDocuments.parse(text), StoredDecision.class));
    } catch (ReflectiveOperationException e) {
      throw new StoreException("a stored decision cannot be read: " + e);
    }
  }
}
