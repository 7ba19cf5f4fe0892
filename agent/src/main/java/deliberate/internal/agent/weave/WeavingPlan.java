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
  final Map<String, List<WovenMethod>> sites = new HashMap<>();
  final Set<LambdaType> lambdas = new HashSet<>();
  @Nullable String unguardable;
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

  public void weave(ClassOutline.Member method, WovenMethod site) {
    List<WovenMethod> around = sites.get(method.name() + method.descriptor());
    if (around == null) {
      around = new ArrayList<>();
      sites.put(method.name() + method.descriptor(), around);
    }
    around.add(site);
  }

  /** Has each lambda of this kind that the class makes replaced by a stand-in. */
  public void standInFor(LambdaType lambda) {
    lambdas.add(lambda);
  }

  /** Says that tools would pass this class unguarded. */
  public void cannotGuard(String cause) {
    unguardable = cause;
  }
}
