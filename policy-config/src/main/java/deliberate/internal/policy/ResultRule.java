package deliberate.internal.policy;

import deliberate.internal.mask.Mask;
import deliberate.internal.tool.ToolNames;
import deliberate.internal.yaml.YamlNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code results:}.
 *
 * @param header its effect is a denial, so that it matches a tool under either of its names
 * @param restoreFor each is a tool, or a tool and the path of an argument, with dots between
 */
record ResultRule(RuleHeader header, Mask mask, boolean withholds, List<String> restoreFor) {
  static ResultRule read(YamlNode item, int position) {
    YamlNode entry =
        item.withKeys("id", "tool", "when", "mask", "restore_for", "effect", "reason", "mode");
    YamlNode targets = entry.get("restore_for");
    boolean withholds = entry.get("effect").keyword(List.of("withhold")) != null;
    // With an unknown key, that is likelier the fault, and is reported already.
    if (!entry.get("effect").isPresent()
        && !entry.get("mask").isPresent()
        && item.entries().size() == entry.entries().size()) {
      item.problem("this entry does nothing; add mask: [card] or effect: withhold");
    } else if (targets.isPresent() && withholds && !entry.get("mask").isPresent()) {
      targets.problem("\"restore_for\" restores what its own entry masks; move it beside \"mask\"");
    }
    String id = entry.get("id").text("result-" + position);
    return new ResultRule(
        RuleHeader.ofResult(entry, id),
        Mask.read(entry.get("mask")),
        withholds,
        targets.isPresent() ? ToolNames.read(targets).patterns() : List.of());
  }

  /** Whether some argument of this tool is restored. */
  boolean restoresFor(String tool) {
    return restoreFor.stream().anyMatch(target -> argumentOf(target, tool) != null);
  }

  boolean restoresFor(String tool, String path) {
    return restoreFor.stream()
        .map(target -> argumentOf(target, tool))
        .anyMatch(argument -> "*".equals(argument) || path.equals(argument));
  }

  /** The path that a target names in this tool, {@code *} for any, or null if it is another's. */
  private static @Nullable String argumentOf(String target, String tool) {
    // A tool's name may have dots of its own.
    for (int dot = target.indexOf('.'); dot >= 0; dot = target.indexOf('.', dot + 1)) {
      if (new ToolNames(List.of(target.substring(0, dot))).matches(tool)) {
        return target.substring(dot + 1);
      }
    }
    return new ToolNames(List.of(target)).matches(tool) ? "*" : null;
  }
}
