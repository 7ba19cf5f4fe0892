package deliberate.internal.agent.method;

import deliberate.internal.config.MethodEntry;
import deliberate.internal.policy.Arguments;
import deliberate.internal.policy.Policy;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a guarded method whose calls give the rules nothing to read, so that they cannot match. */
final class UnreadableParameters {
  /** The methods of {@code Supplier}, {@code Callable} and their like, whose input is in fields. */
  private static final Set<String> RUN_AN_OBJECT =
      Set.of("get", "call", "run", "execute", "invoke");

  private UnreadableParameters() {}

  /** What is wrong and what to do, judging by one call; null if the rules have what they need. */
  static @Nullable String explain(
      MethodEntry entry,
      String method,
      List<String> parameters,
      Arguments arguments,
      Policy policy) {
    String tool = entry.name() == null ? method : entry.name();
    if (parameters.isEmpty()) {
      // An annotation on a class takes in its getters, of which a pack has nothing to say.
      boolean matters =
          RUN_AN_OBJECT.contains(method)
              || policy.readsArgumentsOf(tool)
              || (entry.method() != null && policy.hasPackFor(tool));
      return matters
          ? "it has no parameters, and its object's fields are not read. If it acts on those, guard"
              + " a method that takes them as parameters, or pass them to run.call"
          : null;
    }
    // A policy that says args.arg0 has made do with such names.
    List<String> unnamed = parameters.stream().filter(name -> name.matches("arg\\d+")).toList();
    if (!unnamed.isEmpty() && unnamed.stream().noneMatch(policy.source()::contains)) {
      return "its parameters' names are not in the class file, so rules see only "
          + String.join(", ", unnamed)
          + ". List the names under \"parameters\" in the entry, or compile with -parameters";
    }
    if ((policy.readsArgumentsOf(tool) || policy.hasPackFor(tool))
        && arguments instanceof Arguments.Values given
        && !given.values().isEmpty()
        && given.values().size() == parameters.size()
        && given.values().values().stream().allMatch(UnreadableParameters::isOpaque)) {
      return "rules see only the types of its arguments. Guard a method that takes plain values,"
          + " or pass them to run.call";
    }
    return null;
  }

  private static boolean isOpaque(@Nullable Object value) {
    return value instanceof String text && text.matches("<[\\w$]+\\.[\\w$./]+>");
  }
}
