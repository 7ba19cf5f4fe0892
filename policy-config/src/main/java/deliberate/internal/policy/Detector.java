package deliberate.internal.policy;

import org.jspecify.annotations.Nullable;

/** A pack, as a rule uses it. */
interface Detector {
  /** What the pack found in the call, in words, or null if it does not match. */
  @Nullable String find(Facts facts);
}
