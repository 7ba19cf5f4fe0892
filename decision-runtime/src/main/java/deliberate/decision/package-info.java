/**
 * Bounded, typed decisions that act only when policy, the gate and, where needed, a person agree.
 * Start at {@link deliberate.decision.Decisions}.
 */
@NullMarked
package deliberate.decision;

import org.jspecify.annotations.NullMarked;
