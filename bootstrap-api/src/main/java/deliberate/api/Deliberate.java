package deliberate.api;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/**
 * The way into the API. It uses the agent's engine if the JVM has one, else that of {@code
 * deliberate:core} on the class path; with neither, or with a bad config, each method throws an
 * unchecked exception that says so.
 *
 * <pre>{@code
 * try (Run run = Deliberate.startRun("unblock the deploy")) {
 *   String rows = run.call(ToolCall.of("execute_sql", args), () -> execute(args));
 * }
 * }</pre>
 */
public final class Deliberate {
  private static final LinkedEngine ENGINE = LinkedEngine.create();

  private Deliberate() {}

  /**
   * Starts the agent in this JVM, as {@code -javaagent} would, and hooks the classes that are
   * loaded already. It needs {@code deliberate.jar} and {@code net.bytebuddy:byte-buddy-agent} on
   * the class path, and must come before any other use of this API.
   *
   * @return false if the JVM has the agent already; then nothing changes, its config included
   * @throws IllegalStateException if the config is bad or the agent cannot be attached
   */
  public static boolean attach() {
    return ENGINE.attach(null, null);
  }

  /** As {@link #attach()}, with this config file. */
  public static boolean attach(Path config) {
    return ENGINE.attach(null, Objects.requireNonNull(config, "config"));
  }

  /** As {@link #attach(Path)}, where {@code deliberate.jar} is not a file on the class path. */
  public static boolean attach(Path config, Path jar) {
    return ENGINE.attach(
        Objects.requireNonNull(jar, "jar"), Objects.requireNonNull(config, "config"));
  }

  /** Starts a run and makes it current on this thread. */
  public static Run startRun(String task) {
    return ENGINE.startRun(Objects.requireNonNull(task, "task"));
  }

  /**
   * The run that this thread is working in, whether {@link #startRun} or a framework began it.
   * Inside a tool, calls made through it, on any thread, are recorded as that tool's children.
   */
  public static Optional<Run> currentRun() {
    return Optional.ofNullable(ENGINE.currentRun());
  }

  /**
   * What the rules say of a call made here and now. Nothing is run, recorded or counted, and
   * limits' totals are not consulted.
   */
  public static Verdict evaluate(ToolCall call) {
    return ENGINE.evaluate(Objects.requireNonNull(call, "call"));
  }

  /** Puts a rule in force for the whole JVM until the result is closed. */
  public static Registration addRule(Rule rule) {
    return ENGINE.addRule(Objects.requireNonNull(rule, "rule"));
  }

  /** The calls that are held for a person. */
  public static Approvals approvals() {
    return ENGINE.approvals();
  }

  /** Text for a hand-written prompt that asks the model to deliberate in the configured style. */
  public static String instructions() {
    return ENGINE.instructions();
  }
}
