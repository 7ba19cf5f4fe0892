package deliberate.internal.agent.weave;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.coverage.CoverageLog;
import deliberate.internal.gate.CoverageException;
import org.jspecify.annotations.Nullable;

/**
 * Reports a call to a model whose answer no hook will see, and stops it if coverage is required.
 *
 * @param callers null unless a hooked framework may be the caller, and see the answer after all
 */
record ModelCallStop(
    String finding,
    String fix,
    CoverageLog coverage,
    AdapterServices services,
    @Nullable ModelCallers callers)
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
    if (callers == null || !callers.isHookedFramework(hooked.owner().getPackageName() + ".")) {
      coverage.gap(finding, fix);
      if (guards()) {
        throw new CoverageException(finding + ". " + fix);
      }
    }
  }
}
