package deliberate.internal.agent.weave;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.coverage.CoverageLog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names the frameworks that we know and do not hook, and stops them if coverage is required. */
public final class UnhookedFrameworks implements WeavingPlanner {
  private static final String FIX =
      "List its tools under methods:, or call them through run.call, and set coverage: warn";

  /**
   * One class through which such a framework asks its model.
   *
   * @param methods how the names of the methods that ask begin
   * @param isClient whether hooked frameworks use it too, so that only other callers are reported
   */
  public record Entry(String name, String className, List<String> methods, boolean isClient) {}

  private final Map<String, Entry> byClass = new HashMap<>();
  private final ModelCallers callers;
  private final AdapterServices services;
  private final CoverageLog coverage;

  public UnhookedFrameworks(
      List<Entry> entries, ModelCallers callers, AdapterServices services, CoverageLog coverage) {
    this.callers = callers;
    this.services = services;
    this.coverage = coverage;
    for (Entry entry : entries) {
      byClass.put(entry.className().replace('.', '/'), entry);
    }
  }

  @Override
  public boolean mayWant(String className) {
    return byClass.containsKey(className);
  }

  @Override
  public void plan(WeavingPlan plan, @Nullable ClassLoader loader) {
    Entry entry = byClass.get(plan.className());
    if (entry == null) {
      return;
    }
    String finding =
        entry.name()
            + " is not hooked, so the tools that its model calls may run UNGUARDED and unrecorded";
    var stop =
        new ModelCallStop(
            finding,
            FIX,
            coverage,
            services,
            owner -> entry.isClient() && callers.isHookedFramework(owner.getPackageName() + "."));
    if (!entry.isClient()) {
      coverage.gap(finding, FIX);
      if (!stop.guards()) {
        return;
      }
    }
    for (ClassOutline.Member method : plan.outline().methods()) {
      for (String start : entry.methods()) {
        if (method.name().startsWith(start) && method.hasOwnCode()) {
          plan.weave(method, stop);
        }
      }
    }
    if (plan.isEmpty() && stop.guards()) {
      // In this release the model is asked some other way, so all of the class is stopped.
      plan.blocker = stop;
    }
  }
}
