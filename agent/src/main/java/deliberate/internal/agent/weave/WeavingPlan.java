package deliberate.internal.agent.weave;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What will be done to one class. */
public final class WeavingPlan {
  private final String className;
  private final byte[] bytes;
  private final Map<String, List<WovenMethod>> byMethod = new HashMap<>();
  final Set<LambdaType> lambdas = new HashSet<>();
  @Nullable String unguardable;
  @Nullable WovenMethod blocker;
  private boolean hasGuard;
  private @Nullable ClassOutline outline;

  WeavingPlan(String className, byte[] bytes) {
    this.className = className;
    this.bytes = bytes;
  }

  public String className() {
    return className;
  }

  public byte[] bytes() {
    return bytes;
  }

  public ClassOutline outline() {
    if (outline == null) {
      outline = ClassOutline.read(bytes);
    }
    return outline;
  }

  public void weave(ClassOutline.Member method, WovenMethod woven) {
    List<WovenMethod> around = byMethod.get(method.name() + method.descriptor());
    if (around == null) {
      around = new ArrayList<>();
      byMethod.put(method.name() + method.descriptor(), around);
    }
    around.add(woven);
    hasGuard |= woven.guards();
  }

  boolean isWoven(ClassOutline.Member method) {
    return byMethod.containsKey(method.name() + method.descriptor());
  }

  /** Has each lambda of this kind that the class makes replaced by a stand-in. */
  public void standInFor(LambdaType lambda) {
    lambdas.add(lambda);
  }

  /** Says that tools would pass this class unguarded. */
  public void cannotGuard(String cause) {
    unguardable = cause;
  }

  boolean isEmpty() {
    return byMethod.isEmpty() && lambdas.isEmpty() && blocker == null;
  }

  /** Whether tools would go round the gate if this plan were not carried out. */
  boolean guards() {
    return hasGuard || !lambdas.isEmpty() || blocker != null;
  }

  /** What goes around a method, outermost first. */
  List<WovenMethod> wovenInto(String name, String descriptor) {
    List<WovenMethod> around = new ArrayList<>(byMethod.getOrDefault(name + descriptor, List.of()));
    if (blocker != null && name.charAt(0) != '<') {
      around.add(0, blocker);
    }
    return around;
  }
}
