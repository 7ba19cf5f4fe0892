package deliberate.internal.agent.weave;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Tells who has called a model's SDK on this thread. */
public record ModelCallers(List<Framework> frameworks) {
  /** What may stand between an SDK and its caller. */
  private static final List<String> BETWEEN =
      List.of("deliberate.internal.agent.", "io.opentelemetry.", "java.", "jdk.", "kotlin.");

  private static final Set<String> HOOKED_MODELS = ConcurrentHashMap.newKeySet();

  /** Names a class that implements a framework's model, and whose requests a hook has seen. */
  public static void addHookedModel(Class<?> model) {
    HOOKED_MODELS.add(model.getName());
  }

  /** Whether such a class has called this library, which is then only its way to the model. */
  public static boolean isHookedModel(String libraryPackage) {
    return !HOOKED_MODELS.isEmpty()
        && caller(libraryPackage).filter(HOOKED_MODELS::contains).isPresent();
  }

  /**
   * Whether it is a framework whose own hooks see the request, so that the SDK's must stand aside.
   *
   * @param sdkPackage the start of the names of the SDK's classes
   */
  public boolean isHookedFramework(String sdkPackage) {
    return caller(sdkPackage)
        .filter(name -> hasModelHook(name) || HOOKED_MODELS.contains(name))
        .isPresent();
  }

  private static Optional<String> caller(String sdkPackage) {
    return StackWalker.getInstance().walk(frames -> outside(frames, sdkPackage).findFirst());
  }

  private boolean hasModelHook(String className) {
    return frameworks.stream()
        .flatMap(framework -> framework.modelPackages().stream())
        .anyMatch(className::startsWith);
  }

  private static Stream<String> outside(Stream<StackWalker.StackFrame> frames, String sdkPackage) {
    return frames
        .map(StackWalker.StackFrame::getClassName)
        .filter(name -> !name.startsWith(sdkPackage))
        .filter(name -> BETWEEN.stream().noneMatch(name::startsWith));
  }
}
