package deliberate.internal.mcp;

import deliberate.api.Outcome;
import deliberate.internal.gate.AdmittedCall;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Calls whose server has asked the client for input. Each such question admits one retry. */
final class CallsAwaitingInput {
  static final int MAX_CALLS = 1_000;

  /** Characters of arguments, in all. The newest call is kept whatever its size. */
  static final int MAX_SIZE = 4 << 20;

  static final Duration PATIENCE = Duration.ofMinutes(30);

  private record Question(McpCall asked, @Nullable String state, AdmittedCall call, long since) {
    boolean isAnsweredBy(McpCall retry) {
      return Objects.equals(state, retry.state())
          && asked.caller().equals(retry.caller())
          && asked.call().tool().equals(retry.call().tool())
          && asked.arguments().equals(retry.arguments());
    }
  }

  private final LongSupplier nanoTime;
  private final Deque<Question> oldestFirst = new ArrayDeque<>();
  private long size;

  CallsAwaitingInput(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
  }

  void add(McpCall asked, @Nullable Object requestState, AdmittedCall call) {
    var question = new Question(asked, McpCall.digest(requestState), call, nanoTime.getAsLong());
    synchronized (this) {
      oldestFirst.add(question);
      size += asked.size();
    }
    giveUp(
        oldest -> oldestFirst.size() > MAX_CALLS || (size > MAX_SIZE && oldestFirst.size() > 1),
        "too many calls were waiting for theirs");
  }

  /** The call that this request continues, which no other request can then continue. */
  @Nullable AdmittedCall take(McpCall request) {
    long now = nanoTime.getAsLong();
    giveUp(
        question -> now - question.since() > PATIENCE.toNanos(),
        "none came in " + PATIENCE.toMinutes() + " minutes");
    List<Question> answered =
        request.isRetry() ? remove(question -> question.isAnsweredBy(request), 1) : List.of();
    return answered.isEmpty() ? null : answered.get(0).call();
  }

  void endSession(String session) {
    giveUp(question -> session.equals(question.asked().caller().session()), "the session ended");
  }

  private void giveUp(Predicate<Question> which, String why) {
    for (Question question : remove(which, Integer.MAX_VALUE)) {
      question.call().endWithoutResult(Outcome.unknown("The server asked for input, but " + why));
    }
  }

  private synchronized List<Question> remove(Predicate<Question> which, int most) {
    List<Question> removed = new ArrayList<>();
    for (Iterator<Question> all = oldestFirst.iterator();
        all.hasNext() && removed.size() < most; ) {
      Question question = all.next();
      if (which.test(question)) {
        all.remove();
        size -= question.asked().size();
        removed.add(question);
      }
    }
    return removed;
  }
}
