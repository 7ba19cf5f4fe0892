package deliberate.internal.decision;

import deliberate.api.Principal;
import deliberate.internal.erasure.ErasedValue;
import deliberate.internal.erasure.JsonShape;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.link.Documents;
import deliberate.internal.link.EngineApi;
import deliberate.internal.store.ErasureRequest;
import deliberate.internal.store.StoreException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The store's collections of decisions, as JSON, and how they are erased. */
public record DecisionDocuments(EngineApi engine) {
  public static final long VERSION = 1;

  /** The longest that a decision's state may be, as JSON. */
  public static final int MAX_STATE_CHARS = 4 << 20;

  private static final String OF_TENANT = "decisions/";
  private static final String TENANTS = "tenants with decisions";
  private static final String WAITING = "waiting decisions";

  private static final JsonShape SHAPE =
      JsonShape.of(
          """
          result.id result.strategy result.risk result.status result.confidence_detail
          result.critic.verdict result.policy.outcome result.provenance.at result.provenance.name
          result.execution.capability result.execution.receipt_id result.execution.outcome
          result.hitl.approval_id result.hitl.state result.provenance.run_id
          result.hitl.earlier.approval_id result.hitl.earlier.state
          """,
          "result.evidence.value pending.state");

  /** By id. Each tenant has a collection, so none can see another's; no tenant is empty text. */
  public Documents of(String tenant) {
    return engine.documents(OF_TENANT + tenant);
  }

  /** The tenants that have had a decision, as keys; the store hides the collections' names. */
  public Documents tenants() {
    return engine.documents(TENANTS);
  }

  /** The tenant of each decision that waits, by id. */
  public Documents waiting() {
    return engine.documents(WAITING);
  }

  /** The name of every collection. */
  public List<String> collections() {
    Stream<String> ofTenants = tenants().list("").keySet().stream().map(name -> OF_TENANT + name);
    return Stream.concat(Stream.of(TENANTS, WAITING), ofTenants).toList();
  }

  /** Erases the decisions that are asked for, of every tenant, and returns how many. */
  public long erase(ErasureRequest erasure) {
    return tenants().list("").keySet().stream().mapToLong(tenant -> erase(tenant, erasure)).sum();
  }

  public int erase(String tenant, ErasureRequest erasure) {
    int erased = 0;
    for (Map.Entry<String, String> document : of(tenant).list("").entrySet()) {
      if (isAskedFor(parse(document.getValue()), erasure)) {
        erased++;
        if (!erasure.dryRun()) {
          waiting().remove(document.getKey());
          of(tenant).remove(document.getKey());
        }
      }
    }
    return erased;
  }

  /**
   * Replaces a value, and returns in how many decisions. One that waits to act on the value is
   * removed, since it must not go on with other facts. So are those of a tenant that it names.
   *
   * @param voidApproval gets the id of each removed decision's approval
   */
  public long erase(ErasedValue value, boolean dryRun, Consumer<String> voidApproval) {
    long erased = 0;
    for (String tenant : tenants().list("").keySet()) {
      boolean isNamed = value.isIn(tenant);
      for (Map.Entry<String, String> document : of(tenant).list("").entrySet()) {
        String text = document.getValue();
        if (isNamed || !value.erasedFrom(text, SHAPE).equals(text)) {
          erased++;
          if (!dryRun) {
            erase(tenant, document.getKey(), value, voidApproval);
          }
        }
      }
      if (isNamed && !dryRun) {
        tenants().remove(tenant);
      }
    }
    return erased;
  }

  private void erase(String tenant, String id, ErasedValue value, Consumer<String> voidApproval) {
    Documents decisions = of(tenant);
    for (String text; (text = decisions.get(id).orElse(null)) != null; ) {
      Object pending = parse(text).get("pending");
      if (value.isIn(tenant) || (pending != null && value.isIn(Json.write(pending)))) {
        if (Json.at(parse(text), "result", "hitl", "approval_id") instanceof String approval) {
          voidApproval.accept(approval);
        }
        waiting().remove(id);
        decisions.remove(id);
      } else if (decisions.replace(id, text, value.erasedFrom(text, SHAPE))) {
        return;
      }
    }
  }

  public static Map<String, @Nullable Object> parse(String text) {
    try {
      Map<String, @Nullable Object> json = Json.parseObject(text);
      if (!Objects.equals(json.get("version"), VERSION)) {
        throw new StoreException("a stored decision has a newer format; upgrade Deliberate");
      }
      return json;
    } catch (JsonException e) {
      throw new StoreException("a stored decision cannot be read: " + e);
    }
  }

  private static boolean isAskedFor(Map<String, @Nullable Object> json, ErasureRequest erasure) {
    return erasure.takes(
        Instant.parse(String.valueOf(Json.at(json, "result", "provenance", "at"))),
        json.get("pending") != null,
        (String) Json.at(json, "asker", "conversation"),
        Json.at(json, "asker", "principal", "id") instanceof String id ? Principal.of(id) : null);
  }
}
