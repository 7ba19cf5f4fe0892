package deliberate.decision;

import deliberate.decision.DecisionProvider.Proposal;
import deliberate.decision.DecisionResult.Confidence;
import deliberate.decision.DecisionResult.Cost;
import deliberate.decision.DecisionResult.Critic;
import deliberate.decision.DecisionResult.Shadow;
import deliberate.decision.DecisionResult.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the stages made of a state, before policy. This, and nothing later, is what is cached.
 *
 * @param doubt why a person must look, whatever the confidence
 * @param fault why the decision is denied: one of its {@code rules} could not be evaluated
 */
record JudgedChoice(
    Proposal proposal,
    Confidence confidence,
    @Nullable Critic critic,
    @Nullable String doubt,
    @Nullable String fault,
    Cost cost,
    List<Step> trace,
    List<Shadow> shadows) {}
