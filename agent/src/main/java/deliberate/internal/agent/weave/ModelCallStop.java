package deliberate.internal.agent.weave;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.coverage.CoverageLog;
import deliberate.internal.gate.CoverageException;
import java.util.function.Predicate;

/**
 * Reports a call to a model whose answer no hook will see, and stops it if coverage is required.
 *
 * @param isSeenAbove whether a hooked framework is calling this class, and so sees the answer
 */
record ModelCallStop(
    String finding,
    String fix,
    CoverageLog coverage,
    AdapterServices services,
    Predicate<Class<?>> isSeenAbove)
    implements WovenMethod, Hook {
  @Override
  public String key() {
    return finding;
  }

  @Override
  public boolean guards() {
    return services.gate().config().requiresCoverage();
  }

  @Override
  public Hook link(Class<?> owner) {
    return this;
  }

  @Override
  public void enter(HookedCall hooked) {
    if (!isSeenAbove.test(hooked.owner())) {
      coverage.gap(finding, fix);
      if (guards()) {
        throw new CoverageException(finding + ". " + fix);
      }
    }
  }
}
