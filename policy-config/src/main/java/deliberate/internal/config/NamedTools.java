package deliberate.internal.config;

import deliberate.internal.tool.ToolMention;
import deliberate.internal.tool.ToolSpelling;
import deliberate.internal.tool.ToolsConfig;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tools that a config names in full. A misspelt name is valid YAML, and guards nothing. */
public final class NamedTools {
  private static final String MISSES =
      "%s names the tool \"%s\", and so does not cover \"%s\", which %s; if that is the tool, spell it so";

  /** One name at one place. */
  private record Written(String name, ToolMention mention) {}

  /** By {@link ToolSpelling#keys}, and by {@code #} and the name's last part, for methods. */
  private final Map<String, List<Written>> index = new HashMap<>();

  /** The tools that {@code tools:} or {@code methods:} say there are, and which of them does. */
  private final Map<String, String> declared = new LinkedHashMap<>();

  /** The tools that rules and {@code capture} are about, and the first place that is. */
  private final Map<String, String> subjects = new LinkedHashMap<>();

  private final List<MethodEntry> methods;

  public NamedTools(Config config) {
    methods = config.methods();
    config.policy().toolMentions().forEach(this::add);
    add(new ToolMention("capture.tools", config.capture().tools(), true));
    for (MethodEntry entry : methods) {
      if (entry.tool() != null) {
        declared.putIfAbsent(entry.tool(), "the methods entry at " + entry.where());
      }
    }
    for (ToolsConfig.Entry entry : config.tools().entries()) {
      for (String name : add(new ToolMention("the tools section", entry.names(), false))) {
        declared.putIfAbsent(name, "the tools section");
      }
    }
  }

  /** A sentence for each name that just misses a tool that was called, or that the config names. */
  public List<String> misspellings(Set<String> called) {
    Map<Written, String> found = new LinkedHashMap<>();
    called.forEach(tool -> findMisses(tool, "was called", called, found));
    for (Map<String, String> named : List.of(declared, subjects)) {
      named.forEach(
          (tool, place) -> {
            if (found.keySet().stream().noneMatch(miss -> miss.name().equals(tool))) {
              findMisses(tool, "is named by " + place, called, found);
            }
          });
    }
    return List.copyOf(new LinkedHashSet<>(found.values()));
  }

  /** A sentence for each name that just misses this one of the tools that were called. */
  public List<String> misspellingsOf(String tool, Set<String> called) {
    Map<Written, String> found = new LinkedHashMap<>();
    findMisses(tool, "was called", called, found);
    return List.copyOf(found.values());
  }

  private void findMisses(
      String tool, String evidence, Set<String> called, Map<Written, String> found) {
    Set<Written> misses = new LinkedHashSet<>();
    for (String key : ToolSpelling.keys(tool)) {
      for (Written written : index.getOrDefault(key, List.of())) {
        if (ToolSpelling.isMuchLike(written.name(), tool)
            && !mayBeTwoTools(written.name(), tool, called)) {
          misses.add(written);
        }
      }
    }
    for (MethodEntry entry : methods) {
      // The Java name, such as Bank.send, of the method behind the tool.
      if (tool.equals(entry.tool())) {
        index.getOrDefault("#" + entry.method(), List.of()).stream()
            .filter(written -> !declared.containsKey(written.name()))
            .forEach(misses::add);
      }
    }
    for (Written miss : misses) {
      if (!called.contains(miss.name()) && !miss.mention().names().matches(tool)) {
        found.putIfAbsent(
            miss, MISSES.formatted(miss.mention().place(), miss.name(), tool, evidence));
      }
    }
  }

  /** Whether the config knows of both, in a way that suggests that both are meant. */
  private boolean mayBeTwoTools(String written, String tool, Set<String> called) {
    if (!declared.containsKey(tool) && !subjects.containsKey(tool)) {
      return false;
    }
    if (declared.containsKey(written)) {
      return !called.contains(tool)
          || !ToolSpelling.letters(written).equals(ToolSpelling.letters(tool));
    }
    return subjects.containsKey(written)
        && subjects.containsKey(tool)
        && ToolSpelling.differInNumber(written, tool);
  }

  /** Returns the names that are no patterns. */
  private List<String> add(ToolMention mention) {
    List<String> names =
        mention.names().patterns().stream().filter(name -> name.indexOf('*') < 0).toList();
    for (String name : names) {
      Set<String> keys = ToolSpelling.keys(name);
      keys.add("#" + name.substring(name.replace('#', '.').lastIndexOf('.') + 1));
      for (String key : keys) {
        index.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(new Written(name, mention));
      }
      if (mention.isSubject()) {
        subjects.putIfAbsent(name, mention.place());
      }
    }
    return names;
  }
}
