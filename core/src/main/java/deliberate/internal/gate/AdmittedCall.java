package deliberate.internal.gate;

import deliberate.api.Outcome;
import deliberate.api.Registration;
import deliberate.api.ToolBody;
import deliberate.internal.call.Call;
import deliberate.internal.call.JavaResults;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.CallScopes;
import org.jspecify.annotations.Nullable;

/**
 * A call that may run. Its adapter runs the tool inside {@link #enter}, hands what comes back to
 * {@link #returned} or {@link #threw}, and gives its caller what those answer. Only the first
 * result counts.
 */
public final class AdmittedCall implements Admission {
  private final CallScopes scopes;
  private final CallScope scope;
  private final @Nullable ResultPath results;

  AdmittedCall(CallScopes scopes, CallScope scope, @Nullable ResultPath results) {
    this.scopes = scopes;
    this.scope = scope;
    this.results = results;
  }

  /** An inner layer of a call whose outer layer takes the result, or a call that met a fault. */
  static AdmittedCall unrecorded(CallScopes scopes, CallScope scope) {
    return new AdmittedCall(scopes, scope, null);
  }

  /** Makes calls on this thread the tool's own until the result is closed. */
  public Registration enter() {
    return scopes.enter(scope);
  }

  /** The scope of the tool's own calls, for a tool that does not stay on one thread. */
  public CallScope scope() {
    return scope;
  }

  /**
   * The call that came, or another with masked values restored, which the tool must get instead.
   */
  public Call asRun(Call entered) {
    Call restored = results == null ? null : results.restored();
    return restored == null ? entered : restored;
  }

  /** Null unless masked values were restored, so that the tool must get these arguments. */
  public @Nullable SentArguments restoredArguments() {
    Call restored = results == null ? null : results.restored();
    return restored == null ? null : restored.sent();
  }

  /** Whether a step may give the caller something else in place of the result. */
  public boolean mayReplaceResult() {
    return results != null && results.isReplaced();
  }

  /** Says which Java method will be handed this call, so that a guard on it is no second fork. */
  public void willInvoke(String method, boolean asJudged) {
    if (scope.inside() != null) {
      scope.inside().willInvoke(method, asJudged);
    }
  }

  /** Whether a step needs all of the result before the caller has any of it. */
  public boolean needsResult() {
    return results != null && results.isNeeded();
  }

  /** The format for a result of the application's own code. */
  public ResultFormat javaFormat() {
    return needsResult() ? JavaResults.WHOLE : JavaResults.SUMMARY;
  }

  /** Runs the application's own code on this thread, as the tool. */
  public <T extends @Nullable Object, E extends Exception> T run(ToolBody<T, E> tool) throws E {
    return run(tool, javaFormat());
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // a format gives back the type that it was given
  public <T extends @Nullable Object, E extends Exception> T run(
      ToolBody<T, E> tool, ResultFormat format) throws E {
    T result;
    try (Registration unused = enter()) {
      result = tool.run();
    } catch (Throwable thrown) {
      Throwable replaced = threw(thrown, format);
      if (replaced instanceof Exception sameTypeOrUnchecked) {
        throw (E) sameTypeOrUnchecked;
      }
      if (replaced instanceof Error error) {
        throw error;
      }
      throw thrown;
    }
    return (T) returned(result, format);
  }

  /**
   * Takes a value, a future or a stream, and gives what the caller must get.
   *
   * @throws RuntimeException if a step replaced the result with what the format cannot return
   */
  public @Nullable Object returned(@Nullable Object result, ResultFormat format) {
    return results == null ? result : results.returned(result, format, true);
  }

  /** Gives what must be thrown: the same exception, a masked copy, or an unchecked one. */
  public Throwable threw(Throwable thrown, ResultFormat format) {
    return results == null ? thrown : results.threw(thrown, format);
  }

  /** For an adapter that carries bytes. Returns the replacement, or null to pass them on. */
  public @Nullable ToolResult replacementFor(ToolResult result) {
    return results == null ? null : results.finish(result);
  }

  /** Ends a call from which nothing came back. */
  public void endWithoutResult(Outcome outcome) {
    if (results != null) {
      results.end(outcome);
    }
  }
}
