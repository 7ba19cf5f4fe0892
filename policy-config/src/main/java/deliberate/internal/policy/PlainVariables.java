package deliberate.internal.policy;

import org.jspecify.annotations.Nullable;

/** What a plain expression reads. */
interface PlainVariables {
  /** A CEL variable, or null if there is none of that name. */
  @Nullable Object variable(String name);

  /** Where a value came from. Only a tool call has a conversation to tell it. */
  default String origin(Object value) {
    return "unknown";
  }
}
