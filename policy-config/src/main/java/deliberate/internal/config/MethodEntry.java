package deliberate.internal.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code methods:}. At least one of {@code className} and {@code annotation} is set,
 * each as a binary name, and {@code method} is set unless {@code annotation} is.
 *
 * @param name the tool's name; null for the method's own
 * @param parameters the arguments' names; empty for the compiled ones
 * @param where the entry's file and line, for messages
 */
public record MethodEntry(
    @Nullable String className,
    @Nullable String annotation,
    @Nullable String method,
    @Nullable String name,
    List<String> parameters,
    String where) {}
