package deliberate.internal.policy;

import deliberate.api.Verdict;
import deliberate.internal.condition.Expression;
import deliberate.internal.condition.UndecidableException;
import deliberate.internal.pack.MadeFiles;
import deliberate.internal.tool.McpFacts;
import deliberate.internal.tool.ToolMention;
import deliberate.internal.tool.ToolNames;
import deliberate.internal.tool.ToolTraits;
import deliberate.internal.tool.ToolsConfig;
import deliberate.internal.yaml.ConfigException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code policy:} section, compiled. Immutable and safe for many threads. */
public final class Policy {
  // Tool names come from models, so the index is bounded.
  private static final int MAX_INDEXED_TOOLS = 4096;
  private static final int MAX_INDEXED_NAME = 256;

  private final List<PolicyRule> rules;
  private final Verdict fallback;
  private final ResultRules results;
  private final Map<String, String> labels;
  private final ToolsConfig tools;
  private final boolean trustsHints;
  private final boolean readsMcpFacts;
  private final String source;
  private final boolean readsHistory;
  private final boolean readsCalls;
  private final boolean readsOrigins;
  private final boolean tracksFiles;
  private final Map<String, List<PolicyRule>> rulesByTool = new ConcurrentHashMap<>();

  Policy(
      List<PolicyRule> rules,
      Verdict fallback,
      ResultRules results,
      Map<String, String> labels,
      ToolsConfig tools,
      boolean trustsHints,
      String source) {
    this.trustsHints = trustsHints;
    this.tools = tools;
    this.rules = List.copyOf(rules);
    this.fallback = fallback;
    this.results = results;
    this.labels = labels;
    this.source = source;
    boolean history = false;
    boolean origins = false;
    boolean traces = false;
    boolean mcp = false;
    for (PolicyRule rule : rules) {
      traces |= rule instanceof PackRule packed && packed.pack().tracesValues();
      for (Expression expression : rule.expressions()) {
        history |= expression.uses("history");
        origins |= expression.uses("origin");
        traces |= expression.uses("seen");
        mcp |= expression.uses("server") || expression.uses("annotations");
      }
    }
    for (Expression condition : results.conditions()) {
      history |= condition.uses("history");
      origins |= condition.uses("origin");
      traces |= condition.uses("seen");
      mcp |= condition.uses("server") || condition.uses("annotations");
    }
    this.tracksFiles =
        rules.stream()
            .anyMatch(rule -> rule instanceof PackRule packed && packed.pack().tracksFiles());
    this.readsHistory = history;
    this.readsMcpFacts = mcp;
    this.readsCalls = history || traces;
    this.readsOrigins = origins || traces;
  }

  /** Never throws: a rule that cannot be evaluated gives a denial that names it and the cause. */
  public Judgement judge(PolicyInput input) {
    return judge(input, null);
  }

  /** Judges, and adds a line to {@code steps} for each rule that names the tool. */
  public Judgement judge(PolicyInput input, @Nullable List<String> steps) {
    return judge(read(input), steps);
  }

  /** For a call about which this policy is asked more than once. */
  public ConditionInputs read(PolicyInput input) {
    return new ConditionInputs(input, labels, tools, trustsHints);
  }

  public Judgement judge(ConditionInputs call, @Nullable List<String> steps) {
    PolicyInput input = call.input;
    Judgement hinted = ask(rulesFor(input), call, steps);
    if (trustsHints
        || input.mcp().annotations().isEmpty()
        || hinted.verdict() instanceof Verdict.Deny) {
      return hinted;
    }
    Judgement unhinted = withoutHints(input);
    List<LimitCharge> charges = new ArrayList<>(hinted.charges());
    Set<String> counted = charges.stream().map(LimitCharge::rule).collect(Collectors.toSet());
    unhinted.charges().stream()
        .filter(charge -> !counted.contains(charge.rule()))
        .forEach(charges::add);
    Effect without = Effect.of(unhinted.verdict());
    boolean loosened = without.compareTo(Effect.of(hinted.verdict())) > 0;
    if (loosened && steps != null) {
      steps.add(
          "annotations only tighten, unless mcp.trust_annotations is set, and without them: "
              + without.word());
    }
    Judgement kept = loosened ? unhinted : hinted;
    return new Judgement(kept.verdict(), kept.observed(), charges, kept.failed());
  }

  /** As if the server had given no hints. If a rule needs one, each is false and allows nothing. */
  private Judgement withoutHints(PolicyInput input) {
    String server = input.mcp().server();
    Judgement silent = ask(rulesFor(input), read(input.with(new McpFacts(server, Map.of()))), null);
    if (!silent.failed()) {
      return silent;
    }
    Map<String, @Nullable Object> unclaimed = new HashMap<>(input.mcp().annotations());
    unclaimed.putAll(McpFacts.NO_CLAIMS);
    List<PolicyRule> doubting = new ArrayList<>(rulesFor(input));
    doubting.removeIf(
        rule ->
            rule.header().effect() == Effect.ALLOW
                && rule.expressions().stream().anyMatch(when -> when.uses("annotations")));
    return ask(doubting, read(input.with(new McpFacts(server, unclaimed))), null);
  }

  private Judgement ask(
      List<PolicyRule> asked, ConditionInputs call, @Nullable List<String> steps) {
    List<Verdict> observed = new ArrayList<>();
    List<LimitCharge> charges = new ArrayList<>();
    VerdictSoFar verdict = new VerdictSoFar(call.input);
    for (PolicyRule rule : asked) {
      RuleHeader header = rule.header();
      String step;
      if (!verdict.asks(header) && !(rule instanceof LimitRule)) {
        step = "not reached";
      } else {
        try {
          PolicyRule.Match match = rule.match(call);
          if (match == null) {
            step = "does not match";
          } else if (rule instanceof LimitRule limit) {
            charges.add(limit.charge(call, match.verdict()));
            step = "counts this call";
          } else if (!header.enforced()) {
            observed.add(match.verdict());
            step = "matches, but only observes";
          } else {
            step = verdict.add(rule, match);
          }
          if (match != null && !match.line().isEmpty()) {
            step += " (by the line at " + match.line() + ")";
          }
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
          boolean ours = e instanceof UndecidableException || e instanceof ConfigException;
          step = "cannot be evaluated: " + (ours ? e.getMessage() : e.getClass().getName());
          Verdict denial = new Verdict.Deny(header.id(), "rule " + header.id() + " " + step);
          if (!header.enforced()) {
            observed.add(denial);
          } else {
            verdict.fail(denial);
          }
        }
      }
      if (steps != null) {
        steps.add(describe(header) + " " + step);
      }
    }
    if (steps != null && !verdict.isDecided()) {
      steps.add("no rule decides, so the default does: " + Effect.of(fallback).word());
    }
    return new Judgement(verdict.or(fallback), observed, charges, verdict.failed());
  }

  /** Whether a rule that names the tool, and not every tool, allows or holds this call. */
  public boolean grants(PolicyInput input) {
    ConditionInputs call = read(input);
    for (PolicyRule rule : rulesFor(input.tool())) {
      RuleHeader header = rule.header();
      boolean candidate =
          rule instanceof PolicyRule.ConditionRule
              && header.enforced()
              && header.effect() != Effect.DENY
              && header.tools().singlesOut(input.tool());
      try {
        if (candidate && rule.match(call) != null) {
          return true;
        }
      } catch (RuntimeException | StackOverflowError undecidable) {
        return false;
      }
    }
    return false;
  }

  public ResultRules results() {
    return results;
  }

  /**
   * Whether nothing is guarded: there are no rules for calls or results, and the default allows.
   */
  public boolean allowsEverything() {
    return rules.isEmpty() && results.isEmpty() && fallback instanceof Verdict.Allow;
  }

  /** Whether a rule may ask about this event later. Others need not be kept. */
  public boolean remembers(ConversationEvent event) {
    if (event instanceof ConversationEvent.Wrote wrote) {
      return tracksFiles && !wrote.files().isEmpty();
    }
    return event instanceof ConversationEvent.Called ? readsCalls : readsOrigins;
  }

  /** Whether a pack asks which files a conversation has made. */
  public boolean tracksFiles() {
    return tracksFiles;
  }

  /** The files that a call will make or move, as far as a pack may ask about them later. */
  public MadeFiles filesMadeBy(ConditionInputs call) {
    return tracksFiles && call.input.arguments() instanceof Arguments.Values
        ? MadeFiles.by(call.inspection())
        : MadeFiles.NONE;
  }

  /** The labels that a conversation has read, each with a tool that gave it. */
  Map<ToolTraits.Label, String> seenIn(ConversationHistory past) {
    return past.ask(texts -> texts.seen(tools));
  }

  /** Whether a rule may ask that a tool with labels has run. */
  public boolean labelsResultsOf(String tool, @Nullable String serverName) {
    return readsOrigins && !tools.of(tool, serverName).returns().isEmpty();
  }

  /** Whether a rule names {@code history}, which has the calls that have not ended too. */
  public boolean readsHistory() {
    return readsHistory;
  }

  /** Whether a condition names {@code server} or {@code annotations}. */
  public boolean readsMcpFacts() {
    return readsMcpFacts;
  }

  /** Whether a rule asks where a value came from. */
  public boolean readsOrigins() {
    return readsOrigins;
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
    return rules.stream().map(PolicyRule::header).map(RuleHeader::id).toList();
  }

  /** A line for each rule that an earlier one keeps from ever deciding. */
  public List<String> shadowedRules() {
    return List.copyOf(UnreachableRules.in(rules).values());
  }

  /** A line for each denial that an earlier hold of the user's own can keep from being asked. */
  public List<String> hiddenDenials() {
    return HiddenDenials.in(rules);
  }

  /** Whether a condition or a limit for this tool reads {@code args}. */
  public boolean readsArgumentsOf(String tool) {
    return rulesFor(tool).stream()
        .flatMap(rule -> rule.expressions().stream())
        .anyMatch(expression -> expression.uses("args"));
  }

  /** The rules that name this tool, in order, less the packs. */
  public List<RuleSummary> summariesFor(String tool) {
    return rulesFor(tool).stream()
        .filter(rule -> !(rule instanceof PackRule))
        .map(RuleSummary::of)
        .toList();
  }

  /** Whether a pack inspects this tool's calls. */
  public boolean hasPackFor(String tool) {
    return rulesFor(tool).stream().anyMatch(PackRule.class::isInstance);
  }

  /** A line for each word, field or fact that a rule needs and that no call can have. */
  public List<String> impossibleConditions() {
    List<String> lines = new ArrayList<>();
    for (PolicyRule rule : rules) {
      RuleHeader header = rule.header();
      List<String> problems = new ArrayList<>(MissingFacts.of(rule, tools));
      problems.addAll(header.when() == null ? List.of() : header.when().impossibilities());
      for (String what : problems) {
        lines.add(header.where() + ": in rule \"" + header.id() + "\", " + what);
      }
    }
    return lines;
  }

  /** Each place in a rule that names tools. */
  public List<ToolMention> toolMentions() {
    List<ToolMention> mentions = new ArrayList<>(results.toolMentions());
    for (PolicyRule rule : rules) {
      RuleHeader header = rule.header();
      mentions.add(new ToolMention(header.title(), header.tools(), true));
      List<String> compared = new ArrayList<>();
      rule.expressions().forEach(expression -> compared.addAll(expression.toolNameTests().names()));
      String place = header.title() + ", in its condition,";
      mentions.add(new ToolMention(place, new ToolNames(compared), false));
      if (rule instanceof PackRule packed) {
        mentions.add(
            new ToolMention(
                header.title() + ", in its options,", packed.pack().toolsNamed(), false));
      }
    }
    return mentions;
  }

  private static String describe(RuleHeader header) {
    Expression when = header.when();
    String condition = when == null ? "" : ", when " + when.written();
    return header.id() + " (" + header.where() + condition + ")";
  }

  private List<PolicyRule> rulesFor(PolicyInput input) {
    return input.serverName() == null
        ? rulesFor(input.tool())
        : rules.stream()
            .filter(rule -> rule.header().names(input.tool(), input.serverName()))
            .toList();
  }

  private List<PolicyRule> rulesFor(String tool) {
    List<PolicyRule> named = rulesByTool.get(tool);
    if (named == null) {
      named = new ArrayList<>();
      for (PolicyRule rule : rules) {
        if (rule.header().tools().matches(tool)) {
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
