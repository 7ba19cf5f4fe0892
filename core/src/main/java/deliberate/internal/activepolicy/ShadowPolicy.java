package deliberate.internal.activepolicy;

import deliberate.internal.policy.Policy;

/** A published version that is evaluated beside the policy in force, and enforces nothing. */
public record ShadowPolicy(long version, Policy rules) {}
