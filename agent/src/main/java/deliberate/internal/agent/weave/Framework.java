package deliberate.internal.agent.weave;

import java.util.List;
import java.util.Map;

/**
 * Where a framework is hooked. The class that declares this is loaded in every JVM, so it names no
 * framework type. Hooks live in its sub-package {@code hook}, whose classes are loaded once for
 * each copy of the framework and see the host's libraries, not ours.
 *
 * @param hookPackage that sub-package
 * @param sentinels from a class that is loaded before tools can run, to the hook point's class that
 *     must exist beside it
 * @param modelPackages where it calls a model's client below a hook point of its own, so that the
 *     client's hook must stand aside; each ends in a dot
 */
public record Framework(
    String name,
    String hookPackage,
    SupportedVersions versions,
    Map<String, String> sentinels,
    List<HookPoint> hookPoints,
    List<String> modelPackages) {

  /** A framework that has no hook on its model's side. */
  public Framework(
      String name,
      String hookPackage,
      SupportedVersions versions,
      Map<String, String> sentinels,
      List<HookPoint> hookPoints) {
    this(name, hookPackage, versions, sentinels, hookPoints, List.of());
  }

  /** Whether it only talks to models, and leaves the running of tools to the application. */
  boolean isOnlyObserved() {
    for (HookPoint point : hookPoints) {
      if (point.role() != HookPoint.Role.OBSERVER) {
        return false;
      }
    }
    return true;
  }
}
