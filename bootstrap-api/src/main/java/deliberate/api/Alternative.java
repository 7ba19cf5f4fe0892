package deliberate.api;

import org.jspecify.annotations.Nullable;

/** An option that was ruled out. {@code confidence} is self-reported, from 0 to 1. */
public record Alternative(
    String action, @Nullable String rejectedReason, @Nullable Double confidence) {
  public Alternative {
    Decision.checkConfidence(confidence);
  }
}
