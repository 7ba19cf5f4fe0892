package deliberate.internal.agent.weave;

import java.util.List;
import java.util.stream.Stream;

/** Tells who has called a model's SDK on this thread. */
public record ModelCallers(List<Framework> frameworks) {
  /** What may stand between an SDK and its caller. */
  private static final List<String> BETWEEN =
      List.of("deliberate.internal.agent.", "io.opentelemetry.", "java.", "jdk.", "kotlin.");

  /**
   * Whether it is a framework whose own hooks see the request, so that the SDK's must stand aside.
   *
   * @param sdkPackage the start of the names of the SDK's classes
   */
  public boolean isHookedFramework(String sdkPackage) {
    return StackWalker.getInstance()
        .walk(frames -> outside(frames, sdkPackage).findFirst())
        .filter(this::hasModelHook)
        .isPresent();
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
