package deliberate.internal.fleet;

import deliberate.internal.json.Json;
import deliberate.internal.store.StoredFields;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a process says of itself.
 *
 * @param service its label of that name
 * @param hooked framework versions by name
 * @param unguarded how many calls of each tool have gone round the gate since it started
 * @param gaps what it knows that it does not guard
 */
public record ProcessStatus(
    @Nullable String service,
    String program,
    String host,
    long pid,
    String version,
    String policyDigest,
    String mode,
    Map<String, String> hooked,
    Map<String, Long> unguarded,
    List<String> gaps,
    long eventsDropped) {

  /** Its service, or its program if it has no such label. */
  public String name() {
    return service == null ? program : service;
  }

  public long unguardedCalls() {
    return unguarded.values().stream().mapToLong(Long::longValue).sum();
  }

  Map<String, Object> stored() {
    return Json.object(
        "service", service,
        "program", program,
        "host", host,
        "pid", pid,
        "version", version,
        "policy_digest", policyDigest,
        "mode", mode,
        "hooked", hooked,
        "unguarded", unguarded,
        "gaps", gaps,
        "events_dropped", eventsDropped);
  }

  static ProcessStatus parse(StoredFields fields) {
    return new ProcessStatus(
        fields.optionalText("service"),
        fields.text("program"),
        fields.text("host"),
        fields.number("pid"),
        fields.text("version"),
        fields.text("policy_digest"),
        fields.text("mode"),
        fields.map("hooked", String.class),
        fields.map("unguarded", Long.class),
        fields.texts("gaps"),
        fields.number("events_dropped"));
  }
}
