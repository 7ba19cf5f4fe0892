package deliberate.internal.decision;

import deliberate.decision.Calibration;
import deliberate.decision.DecisionResult;
import deliberate.decision.DecisionResult.Candidate;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.link.DecisionLink.Asker;
import deliberate.internal.link.Documents;
import deliberate.internal.link.EngineApi;
import deliberate.internal.store.ErasureRequest;
import deliberate.internal.store.StoreException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One tenant's decisions in the store. Each tenant has a collection, so none can see another's. */
public final class DecisionStore {
  private final Documents dossiers;
  private final Documents waiting;
  private final Documents tenants;
  private final String tenant;

  DecisionStore(EngineApi engine, @Nullable String tenant) {
    this.tenant = Objects.requireNonNullElse(tenant, "");
    dossiers = engine.documents("decisions/" + this.tenant);
    waiting = waiting(engine);
    tenants = tenants(engine);
  }

  /** Erases the decisions that are asked for, of every tenant, and returns how many. */
  public static long erase(EngineApi engine, ErasureRequest erasure) {
    return tenants(engine).list("").keySet().stream()
        .mapToLong(tenant -> new DecisionStore(engine, tenant).erase(erasure))
        .sum();
  }

  /** The tenants that have had a decision, as keys; the store hides the collections' names. */
  private static Documents tenants(EngineApi engine) {
    return engine.documents("tenants with decisions");
  }

  /** The tenant, or empty text, of each decision that waits. */
  static Documents waiting(EngineApi engine) {
    return engine.documents("waiting decisions");
  }

  public Optional<DecisionResult<String>> result(String id) {
    return dossiers.get(key(id)).map(text -> parse(text).result());
  }

  public StoredDecision require(String id) {
    return parse(text(id));
  }

  /** Newest first. */
  public List<DecisionResult<String>> results() {
    return dossiers.list("").values().stream()
        .map(text -> parse(text).result())
        .sorted(
            Comparator.<DecisionResult<String>, Instant>comparing(one -> one.provenance().at())
                .thenComparing(DecisionResult::id)
                .reversed())
        .toList();
  }

  public DecisionResult<String> expect(String id, String choice) {
    return change(
            id,
            dossier -> {
              StoredDecision.Edit edit = new StoredDecision.Edit(dossier.result());
              edit.expected = ChoiceNames.among(choices(dossier.result()), choice);
              return StoredDecision.of(edit.done(), dossier.pending());
            })
        .result();
  }

  public int prune(Instant before) {
    return erase(new ErasureRequest(before, null, null, false));
  }

  private int erase(ErasureRequest erasure) {
    int erased = 0;
    for (String text : dossiers.list("").values()) {
      StoredDecision dossier = parse(text);
      Asker asker = Objects.requireNonNullElse(dossier.asker(), new Asker(null, null));
      Instant made = dossier.result().provenance().at();
      if (erasure.takes(made, dossier.pending() != null, asker.conversation(), asker.principal())) {
        erased++;
        if (!erasure.dryRun()) {
          waiting.remove(dossier.result().id());
          dossiers.remove(dossier.result().id());
        }
      }
    }
    return erased;
  }

  public static boolean wasRight(DecisionResult<String> result) {
    String judged = result.hitl() == null ? result.decision() : result.hitl().proposed();
    return judged.equals(result.expected());
  }

  public static Calibration calibration(List<DecisionResult<String>> results) {
    return Calibration.fit(
        results.stream()
            .filter(one -> one.expected() != null)
            .map(one -> new Calibration.Sample(one.confidenceDetail().raw(), wasRight(one)))
            .toList());
  }

  public static List<String> choices(DecisionResult<?> result) {
    return result.candidates().stream().map(Candidate::choice).toList();
  }

  void add(StoredDecision dossier) {
    tenants.putIfAbsent(tenant, "");
    // First, so that a crash cannot leave a waiting decision that nothing looks for.
    index(dossier, false);
    dossiers.putIfAbsent(dossier.result().id(), write(dossier));
  }

  /** Changes a dossier atomically. The change may be tried again, and may throw to give up. */
  StoredDecision change(String id, UnaryOperator<StoredDecision> change) {
    while (true) {
      String text = text(id);
      StoredDecision before = parse(text);
      StoredDecision after = change.apply(before).askedBy(before.asker());
      if (dossiers.replace(key(id), text, write(after))) {
        index(after, before.pending() != null);
        return after;
      }
    }
  }

  private void index(StoredDecision dossier, boolean wasWaiting) {
    if (dossier.pending() != null) {
      waiting.putIfAbsent(dossier.result().id(), tenant);
    } else if (wasWaiting) {
      waiting.remove(dossier.result().id());
    }
  }

  private String text(String id) {
    return dossiers
        .get(key(id))
        .orElseThrow(
            () ->
                ChoiceNames.invalid(
                    "there is no decision "
                        + id
                        + (tenant.isEmpty() ? " that has no tenant" : " of tenant " + tenant)
                        + " in this store"));
  }

  private static String key(String id) {
    return id.strip().toLowerCase(Locale.ROOT);
  }

  static String write(StoredDecision dossier) {
    return RecordJson.text(dossier);
  }

  static StoredDecision parse(String text) {
    try {
      Map<String, @Nullable Object> json = Json.parseObject(text);
      if (!Objects.equals(json.get("version"), StoredDecision.VERSION)) {
        throw new StoreException("a stored decision has a newer format; upgrade Deliberate");
      }
      return (StoredDecision) Objects.requireNonNull(RecordJson.read(json, StoredDecision.class));
    } catch (JsonException | ReflectiveOperationException e) {
      throw new StoreException("a stored decision cannot be read: " + e);
    }
  }
}
