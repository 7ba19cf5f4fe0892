package deliberate.internal.fleet;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A process as the inventory lists it.
 *
 * @param differsIn where it departs from its service's other processes, such as in its "mode"
 */
public record FleetMember(
    ProcessStatus status, Instant started, Instant lastSeen, State state, List<String> differsIn) {

  /** In the order of listing. */
  public enum State {
    STALE,
    DRIFTING,
    UNGUARDED,
    OK,
    STOPPED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Its frameworks with their versions, as one text. */
  public String hookedText() {
    return status.hooked().entrySet().stream()
        .map(framework -> framework.getKey() + " " + framework.getValue())
        .collect(Collectors.joining(", "));
  }

  /** Enough of the digest to tell policies apart. */
  public String shortDigest() {
    return status.policyDigest().substring(0, Math.min(12, status.policyDigest().length()));
  }

  /** What deserves a look, in sentences. */
  public List<String> findings() {
    List<String> findings = new ArrayList<>();
    if (state == State.STALE) {
      findings.add("It has stopped reporting: it was killed, hangs, or cannot reach the store");
    }
    if (!differsIn.isEmpty()) {
      findings.add("It differs from the rest of its service in " + String.join(" and ", differsIn));
    }
    status
        .unguarded()
        .forEach((tool, calls) -> findings.add(calls + " call(s) of " + tool + " ran unguarded"));
    findings.addAll(status.gaps());
    if (status.eventsDropped() > 0) {
      findings.add(status.eventsDropped() + " event(s) were dropped");
    }
    return findings;
  }
}
