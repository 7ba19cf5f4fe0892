package deliberate.internal.agent.weave;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import org.jspecify.annotations.Nullable;

/**
 * Plans a hook in every implementation of a framework's tool interface, so that a call which goes
 * round the framework's dispatcher still meets the gate.
 */
public final class Backstops implements WeavingPlanner {
  private static final int UTF8_TAG = 1;

  private final List<Backstop> backstops = new ArrayList<>();
  private final ClassFiles files = new ClassFiles();
  private final FrameworkHookPoints hookPoints;

  private static final class Backstop {
    final HookPoint point;
    final Framework framework;
    final String type;
    final byte[] method;

    Backstop(Framework framework, HookPoint point) {
      this.point = point;
      this.framework = framework;
      type = point.className().replace('.', '/');
      method = point.method().getBytes(ISO_8859_1);
    }
  }

  public Backstops(List<Framework> frameworks, FrameworkHookPoints hookPoints) {
    this.hookPoints = hookPoints;
    for (Framework framework : frameworks) {
      for (HookPoint point : framework.hookPoints()) {
        if (point.role() == HookPoint.Role.BACKSTOP) {
          backstops.add(new Backstop(framework, point));
        }
      }
    }
  }

  @Override
  public boolean mayWant(String className) {
    return WeavingPlanner.mayHaveTools(className);
  }

  @Override
  public boolean mayWantLoaded(Class<?> loaded) {
    for (Backstop backstop : backstops) {
      if (isA(loaded, backstop.point.className())) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void plan(WeavingPlan plan, @Nullable ClassLoader loader) {
    for (Backstop backstop : mentionedIn(plan.bytes())) {
      for (ClassOutline.Member method : plan.outline().methods()) {
        // A hook point that names this very class knows it better.
        if (backstop.point.fits(method)
            && !plan.isWoven(method)
            && isA(plan.outline(), backstop.type, loader)) {
          hookPoints.weave(plan, method, backstop.framework, backstop.point, loader);
        }
      }
      for (LambdaType lambda : LambdaType.madeBy(plan.bytes())) {
        if (lambda.method().equals(backstop.point.method())
            && !lambda.type().startsWith("java/")
            && isA(files.outline(lambda.type(), loader), backstop.type, loader)
            && !hookPoints.leavesAlone(backstop.framework, loader)) {
          plan.standInFor(lambda);
        }
      }
    }
  }

  /** Every class of the host comes here, so only its constants are looked at. */
  private List<Backstop> mentionedIn(byte[] classFile) {
    ClassReader reader;
    try {
      reader = new ClassReader(classFile);
    } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
      // Most classes are no tools, so this must not stop one. Reconciliation still finds its calls.
      return List.of();
    }
    List<Backstop> mentioned = new ArrayList<>(0);
    for (int item = 1; item < reader.getItemCount(); item++) {
      int at = reader.getItem(item);
      if (at > 0 && classFile[at - 1] == UTF8_TAG && classFile[at] == 0) {
        int length = classFile[at + 1];
        for (int i = 0; i < backstops.size(); i++) {
          Backstop backstop = backstops.get(i);
          if (backstop.method.length == length
              && Arrays.equals(classFile, at + 2, at + 2 + length, backstop.method, 0, length)
              && new String(classFile, ISO_8859_1).contains(backstop.point.parameters())) {
            mentioned.add(backstop);
          }
        }
      }
    }
    return mentioned;
  }

  private boolean isA(@Nullable ClassOutline outline, String type, @Nullable ClassLoader loader) {
    return outline != null && files.hierarchy(outline, loader).names().contains(type);
  }

  private static boolean isA(@Nullable Class<?> loaded, String type) {
    if (loaded == null || loaded.getClassLoader() == null) {
      return false;
    }
    for (Class<?> implemented : loaded.getInterfaces()) {
      if (isA(implemented, type)) {
        return true;
      }
    }
    return loaded.getName().equals(type) || isA(loaded.getSuperclass(), type);
  }
}
