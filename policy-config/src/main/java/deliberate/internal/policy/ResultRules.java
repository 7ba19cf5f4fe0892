package deliberate.internal.policy;

import deliberate.internal.condition.Expression;
import deliberate.internal.condition.UndecidableException;
import deliberate.internal.mask.Mask;
import deliberate.internal.tool.ToolMention;
import deliberate.internal.tool.ToolNames;
import deliberate.internal.tool.ToolsConfig;
import deliberate.internal.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@code results:} section, compiled. Immutable and safe for many threads. */
public final class ResultRules {
  /** The tool's name by which entries know the documents that a framework retrieves. */
  public static final String DOCUMENTS = "retrieved_documents";

  private final List<ResultRule> rules = new ArrayList<>();
  private final Map<String, String> labels;
  private final ToolsConfig tools;
  private final boolean trustsHints;

  ResultRules(
      YamlNode section, Map<String, String> labels, ToolsConfig tools, boolean trustsHints) {
    this.trustsHints = trustsHints;
    this.labels = labels;
    this.tools = tools;
    Set<String> ids = new HashSet<>();
    for (YamlNode item : section.items()) {
      ResultRule rule = ResultRule.read(item, rules.size() + 1);
      if (!ids.add(rule.header().id())) {
        item.problem("an earlier entry has this id; give each entry its own");
      }
      rules.add(rule);
    }
    conditions().forEach(Expression::warmUp);
  }

  public boolean isEmpty() {
    return rules.isEmpty();
  }

  /** Whether any entry does more than observe. */
  public boolean enforcesAny() {
    return rules.stream().anyMatch(rule -> rule.header().enforced());
  }

  /** The first entry for this tool that enforces, or else that only observes; null for none. */
  public @Nullable String firstFor(String tool, @Nullable String serverName, boolean enforced) {
    for (ResultRule rule : rules) {
      if (rule.header().enforced() == enforced && rule.header().names(tool, serverName)) {
        return rule.header().id();
      }
    }
    return null;
  }

  /**
   * Asks every entry that enforces, or else every one that only observes. Never throws.
   *
   * @param text the result, as conditions read it
   */
  public ResultVerdict judge(
      Supplier<PolicyInput> input,
      String tool,
      @Nullable String serverName,
      String text,
      boolean isError,
      boolean enforced) {
    Mask mask = Mask.NOTHING;
    ConditionInputs call = null;
    for (ResultRule rule : rules) {
      RuleHeader header = rule.header();
      if (header.enforced() != enforced || !header.names(tool, serverName)) {
        continue;
      }
      try {
        if (header.when() != null) {
          call =
              call != null
                  ? call
                  : new ConditionInputs(input.get(), labels, tools, trustsHints)
                      .withResult(text, isError);
          if (!header.applies(call)) {
            continue;
          }
        }
      } catch (RuntimeException | StackOverflowError | LinkageError e) {
        String cause = e instanceof UndecidableException ? e.getMessage() : e.getClass().getName();
        return new ResultVerdict(
            maskFor(tool, serverName), header.id(), "it cannot be evaluated: " + cause, true);
      }
      if (rule.withholds()) {
        return new ResultVerdict(maskFor(tool, serverName), header.id(), header.reason(), false);
      }
      mask = mask.plus(rule.mask());
    }
    return new ResultVerdict(mask, null, null, false);
  }

  /** Whether this entry is still enforced for this tool. */
  public boolean enforces(String id, String tool, @Nullable String serverName) {
    return rules.stream()
        .anyMatch(
            rule ->
                rule.header().id().equals(id)
                    && rule.header().enforced()
                    && rule.header().names(tool, serverName));
  }

  /** Whether an entry is for this tool, and not for the other. */
  public boolean namesOnly(String tool, String other) {
    return rules.stream()
        .anyMatch(rule -> rule.header().names(tool, null) && !rule.header().names(other, null));
  }

  /** Whether an entry for this tool has a condition that reads the result. */
  public boolean readsResultOf(String tool, @Nullable String serverName) {
    return rules.stream()
        .map(ResultRule::header)
        .anyMatch(
            header ->
                header.enforced()
                    && header.names(tool, serverName)
                    && header.when() != null
                    && header.when().uses("result"));
  }

  /** All that any entry may mask in this tool's results. */
  public Mask maskFor(String tool, @Nullable String serverName) {
    return rules.stream()
        .filter(rule -> rule.header().names(tool, serverName))
        .map(ResultRule::mask)
        .reduce(Mask.NOTHING, Mask::plus);
  }

  /** Whether any value can come back. If none can, none is stored. */
  public boolean restoresAny() {
    return rules.stream().anyMatch(rule -> !rule.restoreFor().isEmpty());
  }

  public boolean restoresFor(String tool) {
    for (ResultRule rule : rules) {
      if (rule.header().enforced() && rule.restoresFor(tool)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The masks of the entries that restore for this argument. An entry restores only what it masks,
   * so a tool that may have an email address does not get a card.
   */
  public List<Mask> restoredAt(String tool, String path) {
    return rules.stream()
        .filter(rule -> rule.header().enforced() && rule.restoresFor(tool, path))
        .map(ResultRule::mask)
        .toList();
  }

  List<Expression> conditions() {
    return rules.stream().map(rule -> rule.header().when()).filter(Objects::nonNull).toList();
  }

  List<ToolMention> toolMentions() {
    List<ToolMention> mentions = new ArrayList<>();
    for (ResultRule rule : rules) {
      mentions.add(new ToolMention(rule.header().title(), rule.header().tools(), true));
      List<String> targets =
          rule.restoreFor().stream().map(target -> target.replaceFirst("\\..*", "")).toList();
      mentions.add(
          new ToolMention(
              rule.header().title() + ", in restore_for,", new ToolNames(targets), false));
    }
    return mentions;
  }
}
