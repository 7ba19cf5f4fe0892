package deliberate.api;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * One piece of work, recorded in one file. Safe for many threads.
 *
 * <p>A run is current on the thread that started it, until it ends: calls that frameworks and
 * configured methods make there belong to it. No other thread inherits it; use {@link #wrap} or
 * {@link #makeCurrent}.
 */
public interface Run extends AutoCloseable {
  /** The {@code run_id}, which is also the file's name without {@code .jsonl}. */
  String id();

  /** Sets who later calls are made for. It wins over any other source. */
  Run principal(Principal principal);

  /** Sets the conversation that later calls belong to. It wins over a framework's memory id. */
  Run conversation(String id);

  /**
   * Records a fork that has already happened. No rule is asked.
   *
   * @return its {@code decision_id}
   * @throws java.io.UncheckedIOException if it cannot be written and the guard is enforcing
   */
  String recordDecision(Decision decision, Outcome outcome);

  /**
   * Records the intent now and the fork when it is completed. No rule is asked.
   *
   * @throws java.io.UncheckedIOException if it cannot be written and the guard is enforcing
   */
  PendingDecision openDecision(Decision decision);

  /**
   * Gives the reasons for this run's next call of {@code decision.tool()}, and for that one only.
   *
   * @throws IllegalArgumentException if the decision names no tool
   */
  void recordDeliberation(Decision decision);

  /**
   * Passes a call through the gate, runs {@code body} if it may, and records the outcome. What the
   * body returns or throws reaches the caller unchanged, unless {@code results:} masks or withholds
   * it. If it returns a {@code CompletionStage}, the outcome is recorded when that completes.
   *
   * @throws CallRefusedException if the body was not run
   */
  <T extends @Nullable Object, E extends Exception> T call(ToolCall call, ToolBody<T, E> body)
      throws E;

  /**
   * The same for a tool that is listed under {@code restore_for}. The body is handed the arguments
   * as JSON values, with each placeholder turned back into its value.
   *
   * @throws IllegalArgumentException if the arguments are not a JSON object
   * @throws CallRefusedException if the body was not run
   */
  <T extends @Nullable Object, E extends Exception> T callWith(
      ToolCall call, ArgumentsBody<T, E> body) throws E;

  /** Makes this run current on this thread until the result is closed. */
  Registration makeCurrent();

  /** A task that has this run current on whichever thread runs it. */
  Runnable wrap(Runnable task);

  /** A task that has this run current on whichever thread runs it. */
  <T extends @Nullable Object> Callable<T> wrap(Callable<T> task);

  /**
   * Seals the file once calls in flight have finished; it does not wait for them. Open decisions
   * and unused deliberations are written as unknown. Only the first ending counts. A later call
   * goes to a new file that links to this one.
   */
  void end(Outcome outcome);

  /**
   * Ends the run with no stated outcome, unless it has ended. On a handle from {@link
   * Deliberate#currentRun} it does nothing.
   */
  @Override
  void close();
}
