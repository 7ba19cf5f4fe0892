package deliberate.internal.agent.loop;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.gate.CoverageException;

/** Reports a request that offers a model tools whose calls its hook cannot read. */
public final class UnreadRequests {
  private UnreadRequests() {}

  /** Warns once, and throws if coverage is required. */
  public static void report(AdapterServices services, String finding) {
    services.notices().warnOnce(finding, finding);
    if (services.gate().config().requiresCoverage()) {
      throw new CoverageException(finding);
    }
  }
}
