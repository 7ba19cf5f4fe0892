package deliberate.internal.gate;

import deliberate.api.Outcome;
import deliberate.internal.call.Call;
import deliberate.internal.call.JavaResults;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.gate.step.GatedCall;
import deliberate.internal.gate.step.Step.ResultUse;
import deliberate.internal.run.CallScope;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Takes one call's result back through the steps, whether it is a value, a future or a stream. */
final class ResultPath {
  private final GatedCall call;
  private final AtomicInteger textItems = new AtomicInteger();
  private final Pipeline pipeline;
  private final PendingResults pending;
  private final ResultUse use;
  private boolean finished;
  private boolean ended;

  ResultPath(GatedCall call, Pipeline pipeline, PendingResults pending) {
    this.call = call;
    this.pipeline = pipeline;
    this.pending = pending;
    use = pipeline.resultUse(call);
  }

  boolean isNeeded() {
    return use != ResultUse.NONE;
  }

  boolean isReplaced() {
    return use == ResultUse.REPLACES;
  }

  /** Whether rules that judge a call in this scope may ask about this result. */
  boolean isNeededIn(CallScope other) {
    CallScope own = call.scope().outermost();
    String conversation = own.conversation();
    return own.run().equals(other.run())
        || (conversation != null && conversation.equals(other.conversation()));
  }

  /** Not {@code replaceable} if the caller has the result already, in a future of its own. */
  @Nullable Object returned(@Nullable Object result, ResultFormat format, boolean replaceable) {
    if (result instanceof CompletionStage<?> || result instanceof Future<?>) {
      if (replaceable && isReplaced() && !FutureResult.canStandIn(result)) {
        String cause =
            "it is a " + result.getClass().getName() + "; return a plain CompletableFuture";
        ToolResult withheld = pipeline.unwritable(call, cause);
        finish(ToolResult.unknown(cause), withheld);
        throw new IllegalStateException(withheld.text());
      }
      return new FutureResult(this, format, pending).follow(result, replaceable);
    }
    Object stream =
        isNeeded() && replaceable ? new StreamResult(this, format, pending).follow(result) : null;
    if (stream != null) {
      // The tool has ended by returning it, and nobody may ever read it to its end.
      end(JavaResults.SUMMARY.read(result).outcome());
      return stream;
    }
    ToolResult read = read(result, format);
    synchronized (this) {
      return finished && !isReplaced() ? result : pass(read, result, format, true);
    }
  }

  Throwable threw(Throwable thrown, ResultFormat format) {
    ToolResult replacement = finish(format.readError(thrown));
    return replacement == null ? thrown : format.writeError(replacement, thrown);
  }

  /** Returns the replacement, or null for none. A second caller waits until the first is done. */
  synchronized @Nullable ToolResult finish(ToolResult result) {
    if (finished && !isReplaced()) {
      return null;
    }
    ToolResult replacement = replacement(result);
    finish(result, replacement);
    return replacement;
  }

  private synchronized void finish(ToolResult result, @Nullable ToolResult replacement) {
    finished = true;
    // The tool did what it did, whatever its caller is told.
    Outcome own = result.outcome();
    end(replacement == null ? own : new Outcome(own.status(), replacement.text(), null));
  }

  /** Only the first outcome counts. A result that comes later still passes the steps. */
  synchronized void end(Outcome outcome) {
    if (!ended) {
      ended = true;
      pipeline.ended(call, outcome);
    }
  }

  void warn(String problem) {
    pipeline.warn(call, problem);
  }

  @Nullable Object item(@Nullable Object item, ResultFormat format) {
    if (item instanceof CharSequence && textItems.incrementAndGet() == 2) {
      pipeline
          .warnings()
          .once(
              "stream " + call.tool(),
              call.tool()
                  + " streams text, which is masked item by item, so a value that is split over two"
                  + " items is NOT masked; if that can happen, join the items before returning them");
    }
    return pass(read(item, format), item, format, false);
  }

  /** The call as its tool must get it, if masked values were restored. */
  @Nullable Call restored() {
    return call.isRestored() ? call.asRun() : null;
  }

  /** The record is written last, so that it tells what the caller really got. */
  private @Nullable Object pass(
      ToolResult read, @Nullable Object original, ResultFormat format, boolean isLast) {
    ToolResult replacement = replacement(read);
    try {
      if (replacement == null) {
        return original;
      }
      try {
        return format.write(replacement, original);
      } catch (ReflectiveOperationException e) {
        replacement =
            pipeline.unwritable(
                call,
                e instanceof InstantiationException
                    ? String.valueOf(e.getMessage())
                    : e.getClass().getName());
        return write(replacement, original, format);
      }
    } finally {
      if (isLast) {
        finish(read, replacement);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  @Nullable ToolResult replacement(ToolResult result) {
    ToolResult passed = pipeline.after(call, result);
    return passed == result ? null : passed;
  }

  /** The tool has run, so a result that cannot be read goes back all the same. */
  static ToolResult read(@Nullable Object result, ResultFormat format) {
    try {
      return format.read(result);
    } catch (ReflectiveOperationException
        | RuntimeException
        | LinkageError
        | VirtualMachineError e) {
      Outcome outcome = Outcome.unknown("The result could not be read: " + e);
      return new ToolResult(outcome, List.of(), "what could not be read");
    }
  }

  private static @Nullable Object write(
      ToolResult replacement, @Nullable Object original, ResultFormat format) {
    try {
      return format.write(replacement, original);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("The tool ran, but its result could not be replaced", e);
    }
  }
}
