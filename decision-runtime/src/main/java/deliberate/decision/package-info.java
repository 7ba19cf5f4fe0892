/**
 * Bounded, typed decisions that act only when policy, the gate and, where needed, a person agree.
 * Start at {@link deliberate.decision.Decisions}.
 */
// The package-private classes, in the order that a request meets them: DecisionPipeline,
// DecisionPlan, EvidenceScores, StrategyStages (which asks a judge through ProviderCalls),
// DecisionPolicy, DecisionExecution, CapabilityRunner and DecisionStore.
@NullMarked
package deliberate.decision;

import org.jspecify.annotations.NullMarked;
