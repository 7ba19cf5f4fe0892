package deliberate.internal.policy;

import deliberate.api.Verdict;
import deliberate.internal.condition.Expression;
import deliberate.internal.condition.UndecidableException;
import deliberate.internal.tool.ToolNames;
import deliberate.internal.tool.ToolsConfig;
import deliberate.internal.yaml.ConfigException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The {@code policy:} section, compiled. Immutable and safe for many threads. */
public final class Policy {
  // Tool names come from models, so the index is bounded.
  private static final int MAX_INDEXED_TOOLS = 4096;
  private static final int MAX_INDEXED_NAME = 256;

  private final List<PolicyRule> rules;
  private final Verdict fallback;
  private final Map<String, String> labels;
  private final ToolsConfig tools;
  private final String source;
  private final boolean readsHistory;
  private final boolean readsCalls;
  private final boolean readsOrigins;
  private final Map<String, List<PolicyRule>> rulesByTool = new ConcurrentHashMap<>();

  Policy(
      List<PolicyRule> rules,
      Verdict fallback,
      Map<String, String> labels,
      ToolsConfig tools,
      String source) {
    this.tools = tools;
    this.rules = List.copyOf(rules);
    this.fallback = fallback;
    this.labels = labels;
    this.source = source;
    boolean history = false;
    boolean origins = false;
    boolean traces = false;
    for (PolicyRule rule : rules) {
      traces |= rule.pack() instanceof PackMatcher.OfOrigins;
      for (Expression expression : rule.expressions()) {
        history |= expression.uses("history");
        origins |= expression.uses("origin");
      }
    }
    this.readsHistory = history;
    this.readsCalls = history || traces;
    this.readsOrigins = origins || traces;
  }

  /** Never throws: a rule that cannot be evaluated gives a denial that names it and the cause. */
  public Judgement judge(PolicyInput question) {
    return judge(question, null);
  }

  /** Judges, and adds a line to {@code steps} for each rule that names the tool. */
  public Judgement judge(PolicyInput question, @Nullable List<String> steps) {
    ConditionInputs facts = new ConditionInputs(question, labels, tools);
    List<Verdict> observed = new ArrayList<>();
    List<LimitCharge> charges = new ArrayList<>();
    Verdict decided = null;
    Verdict atLeast = null;
    boolean failed = false;
    for (PolicyRule rule : rulesFor(question.tool())) {
      Limit limit = rule.limit();
      String step;
      if (decided != null && limit == null) {
        step = "not reached";
      } else {
        try {
          PolicyRule.Match match = rule.match(facts);
          if (match == null) {
            step = "does not match";
          } else if (limit != null) {
            charges.add(limit.charge(rule.id(), facts, match.verdict(), rule.enforced()));
            step = "counts this call";
          } else if (!rule.enforced()) {
            observed.add(match.verdict());
            step = "matches, but only observes";
          } else if (match.certain()) {
            decided = match.verdict();
            step = "matches and decides";
          } else {
            atLeast = atLeast == null ? match.verdict() : Effect.stricter(atLeast, match.verdict());
            step = "cannot inspect the call, so the verdict is at least " + rule.unknown().word();
          }
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
          step =
              "cannot be evaluated: "
                  + (e instanceof UndecidableException || e instanceof ConfigException
                      ? e.getMessage()
                      : e.getClass().getName());
          Verdict denial = new Verdict.Deny(rule.id(), "rule " + rule.id() + " " + step);
          if (!rule.enforced()) {
            observed.add(denial);
          } else if (!(decided instanceof Verdict.Deny)) {
            decided = denial;
            failed = true;
          }
        }
      }
      if (steps != null) {
        steps.add(describe(rule) + " " + step);
      }
    }
    if (steps != null && decided == null) {
      steps.add("no rule decides, so the default does: " + Effect.of(fallback).word());
    }
    Verdict verdict = decided != null ? decided : fallback;
    return new Judgement(
        atLeast == null ? verdict : Effect.stricter(verdict, atLeast), observed, charges, failed);
  }

  /** Whether a rule that names the tool, and not every tool, allows or holds this call. */
  public boolean grants(PolicyInput question) {
    ConditionInputs facts = new ConditionInputs(question, labels, tools);
    for (PolicyRule rule : rulesFor(question.tool())) {
      boolean candidate =
          rule.enforced()
              && rule.limit() == null
              && rule.pack() == null
              && rule.effect() != Effect.DENY
              && rule.tools().singlesOut(question.tool());
      try {
        if (candidate && rule.match(facts) != null) {
          return true;
        }
      } catch (RuntimeException | StackOverflowError undecidable) {
        return false;
      }
    }
    return false;
  }

  /** Whether no call can be refused: there are no rules and the default allows. */
  public boolean allowsEverything() {
    return rules.isEmpty() && fallback instanceof Verdict.Allow;
  }

  /** Whether a rule may ask about this event later. Others need not be kept. */
  public boolean remembers(ConversationEvent event) {
    return event instanceof ConversationEvent.Called ? readsCalls : readsOrigins;
  }

  /** Whether a rule names {@code history}, which has the calls that have not ended too. */
  public boolean readsHistory() {
    return readsHistory;
  }

  /** Whether any rule asks about earlier calls or messages. */
  public boolean readsPast() {
    return readsHistory || readsOrigins;
  }

  /** The canonical text of {@code policy} and {@code tools}. Records name it by its SHA-256. */
  public String source() {
    return source;
  }

  /** How many rules there are, with {@code recommended} counted as its packs. */
  public int size() {
    return rules.size();
  }

  public List<String> ruleIds() {
    return rules.stream().map(PolicyRule::id).toList();
  }

  /** A line for each rule that an earlier one keeps from ever deciding. */
  public List<String> shadowedRules() {
    return UnreachableRules.in(rules);
  }

  /** A line for each word or field in a condition that no call can have. */
  public List<String> impossibleConditions() {
    List<String> lines = new ArrayList<>();
    for (PolicyRule rule : rules) {
      for (String what : rule.when() == null ? List.<String>of() : rule.when().impossibilities()) {
        lines.add(rule.where() + ": in rule \"" + rule.id() + "\", " + what);
      }
    }
    return lines;
  }

  /** Each rule's tools, under its place and id. */
  public Map<String, ToolNames> toolsByRule() {
    Map<String, ToolNames> named = new LinkedHashMap<>();
    for (PolicyRule rule : rules) {
      named.put(rule.where() + ": rule \"" + rule.id() + "\"", rule.tools());
    }
    return named;
  }

  private static String describe(PolicyRule rule) {
    Expression when = rule.when();
    return rule.id() + " (" + rule.where() + (when == null ? "" : ", when " + when.written()) + ")";
  }

  private List<PolicyRule> rulesFor(String tool) {
    List<PolicyRule> named = rulesByTool.get(tool);
    if (named == null) {
      named = new ArrayList<>();
      for (PolicyRule rule : rules) {
        if (rule.tools().matches(tool)) {
          named.add(rule);
        }
      }
      if (rulesByTool.size() < MAX_INDEXED_TOOLS && tool.length() <= MAX_INDEXED_NAME) {
        rulesByTool.put(tool, named);
      }
    }
    return named;
  }
}
