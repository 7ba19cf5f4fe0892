package deliberate.api;

import org.jspecify.annotations.Nullable;

/** The code that a tool call runs once the gate lets it. */
@FunctionalInterface
public interface ToolBody<T extends @Nullable Object, E extends Exception> {
  T run() throws E;
}
