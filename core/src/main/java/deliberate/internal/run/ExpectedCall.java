package deliberate.internal.run;

import deliberate.internal.journal.Intent;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.policy.Arguments;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A call that has been announced and has not reached the gate: by a deliberation, or by a model's
 * answer in a loop that we do not see. Unless a call takes it, its intent becomes an unknown fork.
 *
 * @param arguments null if only the tool was named
 * @param threads where the call is likely to be made
 * @param intent null if the journal could not be written and that was no reason to stop
 */
public record ExpectedCall(
    String tool,
    @Nullable String callId,
    @Nullable Arguments arguments,
    @Nullable Deliberation deliberation,
    CallScope scope,
    List<Thread> threads,
    Fork fork,
    @Nullable Intent intent) {

  ExpectedCall forCall(String id) {
    return new ExpectedCall(tool, id, arguments, deliberation, scope, threads, fork, intent);
  }

  ExpectedCall onNoThread() {
    return new ExpectedCall(tool, callId, arguments, deliberation, scope, List.of(), fork, intent);
  }

  boolean hasSameAskerAs(ExpectedCall other) {
    return scope.task().equals(other.scope.task())
        && Objects.equals(scope.principal(), other.scope.principal())
        && Objects.equals(scope.conversation(), other.scope.conversation());
  }
}
