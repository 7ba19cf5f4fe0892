package deliberate.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The code of a tool that takes its arguments from the gate, with masked values restored. */
@FunctionalInterface
public interface ArgumentsBody<T extends @Nullable Object, E extends Exception> {
  T run(Map<String, @Nullable Object> arguments) throws E;
}
