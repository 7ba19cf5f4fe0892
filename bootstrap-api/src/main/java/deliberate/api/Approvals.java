package deliberate.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The held calls of every process that shares the store. A method that cannot reach the store
 * throws {@link java.io.UncheckedIOException}.
 */
public interface Approvals {
  /** Those that wait for an answer, oldest first. */
  List<Approval> pending();

  /** An approval in any state. A closed one is kept for 30 days past its expiry time. */
  Optional<Approval> find(String id);

  /**
   * Gives the one answer that an approval takes. The application decides who may answer, except
   * that a call's own principal cannot approve it.
   *
   * @throws IllegalStateException if it is unknown or no longer pending, or the answer is not valid
   *     for it
   */
  Approval answer(String id, Answer answer);

  /**
   * Holds a call in the current run whatever the rules say, and returns at once. The same call
   * again finds the same approval. Use {@link #resume} to run it.
   *
   * @param choices what an answer may choose instead; empty for a plain yes or no
   * @throws PolicyDeniedException if calls are halted, or the hold cannot be stored or recorded
   */
  Approval hold(ToolCall call, Verdict.Hold why, List<String> choices);

  /**
   * Runs the stored call of an approved approval, in a new run with its principal and conversation.
   * Of all who try, in any process, one succeeds. The policy, limits and halt switch apply as they
   * stand now.
   *
   * @throws CallRefusedException if the body was not run
   * @throws IllegalArgumentException if there is no such approval
   */
  <T extends @Nullable Object, E extends Exception> T resume(String id, Resumer<T, E> body)
      throws E;

  /**
   * Resumes each approved call of this tool that no caller is waiting for, one at a time on a
   * background thread, until the result is closed. Register it on every replica; each call runs on
   * one. What the body returns or throws is recorded as the call's outcome.
   */
  Registration onApproved(String tool, Resumer<?, ?> body);

  /** Asks the handler about each held call, on the calling thread, until the result is closed. */
  Registration onHold(Handler handler);

  /** The code of a stored call. */
  @FunctionalInterface
  interface Resumer<T extends @Nullable Object, E extends Exception> {
    /**
     * Runs the call.
     *
     * @param arguments unredacted: maps, lists, strings, booleans, nulls, and numbers as {@code
     *     Long} or {@code BigDecimal}
     */
    T run(Approval approval, Map<String, @Nullable Object> arguments) throws E;
  }

  /** Answers in code, as by asking at a terminal. */
  @FunctionalInterface
  interface Handler {
    /** Returns empty to leave the approval pending, as throwing also does. */
    Optional<Answer> ask(Approval approval);
  }
}
