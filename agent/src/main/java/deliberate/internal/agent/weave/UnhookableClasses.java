package deliberate.internal.agent.weave;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.config.Config;
import deliberate.internal.coverage.CoverageLog;
import deliberate.internal.thread.PeriodicTask;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Deals with the classes whose tools would go round the gate. Enforcement can begin long after such
 * a class has loaded, with a new rule or a halt. So its methods are refused call by call, and what
 * cannot be refused is reported each time that enforcement begins.
 */
public final class UnhookableClasses implements Runnable {
  private static final int MAX_WARNINGS = 100;
  private static final long CHECK_MILLIS = 100;
  private static final String WILL_NOT_RUN = ", so its tools will not run";
  private static final String NOT_RECORDED = ", so its tool calls are not recorded";
  private static final String NOT_WATCHED =
      ", so its model's calls are neither recorded nor checked against the gate";
  private static final String USE_SUPPORTED = "Use a version that Deliberate supports";
  private static final String OR_OBSERVE =
      USE_SUPPORTED + ", or set mode: observe to run it unguarded";

  private final AdapterServices services;
  private final CoverageLog coverage;

  /** The warnings for when enforcement begins, and whether each was given since it last did. */
  private final Map<String, Boolean> warnings = new LinkedHashMap<>();

  public UnhookableClasses(AdapterServices services, CoverageLog coverage) {
    this.services = services;
    this.coverage = coverage;
  }

  /** What to weave where a hook does not fit. Null in observe mode, which leaves it alone. */
  @Nullable WovenMethod blocker(String cause) {
    if (isObserving()) {
      unblockable(cause);
      return null;
    }
    if (services.gate().failsClosed()) {
      rejected(cause);
    } else {
      coverage.gap(cause + NOT_RECORDED, USE_SUPPORTED);
    }
    return new Blocker(cause);
  }

  /**
   * The same for a model's client, which runs no tools: only {@code coverage: require} stops it.
   */
  @Nullable WovenMethod unwatchedClient(String cause) {
    String finding = cause + NOT_WATCHED;
    coverage.gap(finding, USE_SUPPORTED);
    return services.gate().config().requiresCoverage()
        ? new ModelCallStop(finding, USE_SUPPORTED, coverage, services, owner -> false)
        : null;
  }

  /** For a release of a client that is not supported. It is no gap below a hooked framework. */
  @Nullable WovenMethod unsupportedClient(String cause, BooleanSupplier isSeenAbove) {
    return isObserving() && !services.gate().config().requiresCoverage()
        ? unwatchedClient(cause)
        : new ModelCallStop(
            cause + NOT_WATCHED,
            USE_SUPPORTED,
            coverage,
            services,
            owner -> isSeenAbove.getAsBoolean());
  }

  boolean isObserving() {
    return services.gate().config().mode() == Config.Mode.OBSERVE;
  }

  /** For a class that is kept from loading. */
  void rejected(String cause) {
    coverage.gap(cause + WILL_NOT_RUN, OR_OBSERVE);
  }

  /** For a class that runs with nothing woven into it. */
  void unblockable(String cause) {
    coverage.gap(cause + NOT_RECORDED, USE_SUPPORTED);
    warnWhenEnforcing(cause + ", so its tools run UNGUARDED, whatever the rules or a halt say");
  }

  /** For a class that has run with nothing woven into it, and is woven now. */
  void wovenLate(String className) {
    coverage.gap(
        className
            + " loaded unhooked, as happens when heap or stack runs out, so its tools may have run"
            + " UNGUARDED and unrecorded",
        "Its methods are hooked now. Check what its tools did, and restart this process");
  }

  /** Gives the warnings that are due. It may read the store, so no class must be loading. */
  @Override
  public void run() {
    synchronized (this) {
      if (warnings.isEmpty()) {
        return;
      }
    }
    boolean enforcing = services.gate().stopsUnjudgedCalls();
    for (String warning : due(enforcing)) {
      services.notices().say("warning: " + warning);
    }
  }

  private synchronized List<String> due(boolean enforcing) {
    List<String> due = new ArrayList<>();
    for (Map.Entry<String, Boolean> warning : warnings.entrySet()) {
      if (!warning.setValue(enforcing) && enforcing) {
        due.add(warning.getKey());
      }
    }
    return due;
  }

  private synchronized void warnWhenEnforcing(String warning) {
    if (warnings.isEmpty()) {
      new PeriodicTask("watch for a halt", CHECK_MILLIS, 0, this, this::warnOnce).start();
    }
    if (warnings.size() < MAX_WARNINGS) {
      warnings.putIfAbsent(warning, false);
    }
  }

  void warnOnce(String warning) {
    services.notices().warnOnce(warning, warning);
  }

  private final class Blocker implements WovenMethod, Hook {
    private final String cause;
    private volatile boolean hasLetBy;

    Blocker(String cause) {
      this.cause = cause;
    }

    @Override
    public String key() {
      return cause;
    }

    @Override
    public Hook link(Class<?> owner) {
      return this;
    }

    @Override
    public void enter(HookedCall hooked) {
      if (services.gate().stopsUnjudgedCalls()) {
        boolean byPolicy = services.gate().failsClosed();
        String refusal = cause + WILL_NOT_RUN + (byPolicy ? ". " + OR_OBSERVE : " during a halt");
        if (hasLetBy) {
          run();
        } else if (byPolicy) {
          rejected(cause);
        } else {
          warnOnce(refusal);
        }
        hooked.raise(new IllegalStateException("Deliberate: " + refusal));
      } else if (!hasLetBy) {
        coverage.gap(cause + NOT_RECORDED, USE_SUPPORTED);
        // The tools themselves may be run by another class, which this one has set up.
        String warning =
            "%s, so calls of %s are now refused, but what it set up earlier may run tools UNGUARDED";
        warnWhenEnforcing(warning.formatted(cause, hooked.owner().getName()));
        hasLetBy = true;
      }
    }
  }
}
