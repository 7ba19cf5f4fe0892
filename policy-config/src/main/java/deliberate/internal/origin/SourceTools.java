package deliberate.internal.origin;

import deliberate.internal.tool.ToolTraits;
import deliberate.internal.tool.ToolsConfig;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tools that one conversation has called or read. It keeps their names and not their labels, so
 * that the policy in force says what they mean.
 */
final class SourceTools {
  private static final int MAX_TOOLS_CALLED = 1_000;
  private static final int MAX_ARGUMENTS = 16;
  private static final int MAX_ARGUMENT = 200;

  private final Map<String, Source> sources = new LinkedHashMap<>();
  private long bytes;

  private static final class Source {
    final Set<String> serverNames = new HashSet<>(0);
    final Set<String> arguments = new HashSet<>(0);
    boolean wasRead;
    boolean wasRefused;
  }

  /** A refusal reaches a model as a result too. The gate notes a real start with an empty one. */
  void returned(String tool, @Nullable String serverName, boolean isEmpty) {
    Source source = source(tool, serverName);
    source.wasRead |= isEmpty || !source.wasRefused;
  }

  void refused(String tool) {
    if (sources.size() < MAX_TOOLS_CALLED) {
      source(tool, null).wasRefused = true;
    }
  }

  void succeeded(String tool, @Nullable String serverName, Map<String, @Nullable Object> given) {
    if (sources.size() >= MAX_TOOLS_CALLED) {
      return;
    }
    Set<String> arguments = source(tool, serverName).arguments;
    for (Object argument : given.values()) {
      if (argument instanceof String text && !arguments.contains(text)) {
        boolean fits = text.length() <= MAX_ARGUMENT && arguments.size() < MAX_ARGUMENTS;
        arguments.add(fits ? text : "");
        bytes += fits ? 100 + 2L * text.length() : 0;
      }
    }
  }

  /** The first few short arguments that each tool was given. "" stands for any others. */
  Map<String, Set<String>> arguments() {
    Map<String, Set<String>> arguments = new HashMap<>();
    sources.forEach((tool, source) -> arguments.put(tool, source.arguments));
    return arguments;
  }

  ToolTraits traits(String tool, ToolsConfig tools) {
    ToolTraits traits = tools.of(tool);
    Source source = sources.get(tool);
    for (String serverName : source == null ? Set.<String>of() : source.serverNames) {
      traits = traits.and(tools.of(tool, serverName));
    }
    return traits;
  }

  Map<ToolTraits.Label, String> seen(ToolsConfig tools) {
    Map<ToolTraits.Label, String> labels = new EnumMap<>(ToolTraits.Label.class);
    sources.forEach(
        (tool, source) -> {
          if (source.wasRead) {
            traits(tool, tools).returns().forEach(label -> labels.putIfAbsent(label, tool));
          }
        });
    return labels;
  }

  long bytes() {
    return bytes;
  }

  private Source source(String tool, @Nullable String serverName) {
    bytes += sources.containsKey(tool) ? 0 : 300 + 2L * tool.length();
    Source source = sources.computeIfAbsent(tool, unused -> new Source());
    if (serverName != null && source.serverNames.add(serverName)) {
      bytes += 100 + 2L * serverName.length();
    }
    return source;
  }
}
