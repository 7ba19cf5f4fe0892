package deliberate.internal.decision;

import deliberate.api.Answer;
import deliberate.api.Principal;
import deliberate.api.Registration;
import deliberate.decision.DecisionProvider;
import deliberate.decision.DecisionProvider.Question;
import deliberate.decision.DecisionResult;
import deliberate.decision.DecisionResult.Confidence;
import deliberate.decision.DecisionResult.Critic;
import deliberate.decision.DecisionResult.Policy;
import deliberate.decision.Flow;
import deliberate.decision.Risk;
import deliberate.internal.definition.Definition;
import deliberate.internal.definition.DefinitionReader;
import deliberate.internal.definition.DefinitionText;
import deliberate.internal.journal.format.SortableIds;
import deliberate.internal.link.DecisionLink;
import deliberate.internal.link.DecisionLink.Asker;
import deliberate.internal.link.EngineApi;
import deliberate.internal.provider.ProviderCost;
import deliberate.internal.yaml.YamlNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes a request as far as its policy. What follows from that is the {@link DecisionExecution}.
 */
public final class Decider {
  private record Asked(
      String objective,
      Map<String, @Nullable Object> state,
      List<String> choices,
      Risk risk,
      List<DecisionResult.Evidence> evidence,
      List<DecisionResult.Candidate> candidates)
      implements Question {}

  private final EngineApi engine;
  private final DecisionLink link;
  private final BuilderSettings setup;
  private final Map<String, Definition> definitions;
  private final JudgedChoiceCache cache;
  private final DecisionMetrics meters = new DecisionMetrics();
  private final DecisionExecution aftermath;

  public Decider(EngineApi engine, BuilderSettings setup) {
    this.engine = engine;
    this.link = engine.decisions();
    this.setup = setup;
    definitions = new HashMap<>(setup.definitions());
    YamlNode section = DefinitionText.read("decisions", link.definitions());
    DefinitionReader.all(section)
        .forEach(
            (name, definition) -> {
              if (definitions.put(name, definition) != null) {
                throw ChoiceNames.invalid(name + " is defined in code and in the config; keep one");
              }
            });
    section.throwIfProblems();
    cache = new JudgedChoiceCache(setup.cacheTime());
    aftermath = new DecisionExecution(engine, setup, meters);
  }

  /** The one definition that has this name or objective, or null. */
  public @Nullable String definitionFor(String objective) {
    Definition named = RoutingPlan.named(objective, definitions);
    if (named != null) {
      return named.name();
    }
    List<String> names =
        definitions.values().stream()
            .filter(one -> objective.strip().equalsIgnoreCase(one.objective()))
            .map(Definition::name)
            .sorted()
            .toList();
    if (names.size() > 1) {
      throw ChoiceNames.invalid("the decisions " + names + " share this objective; use one's name");
    }
    return names.isEmpty() ? null : names.get(0);
  }

  public DecisionResult<String> decide(RequestValues request, @Nullable String tenant) {
    return meters.span(
        () -> {
          Asker asker = asker(tenant);
          RoutingPlan plan = plan(request);
          DecisionResult<String> result = judge(plan, asker, "", true);
          meters.judged(result);
          return aftermath.begin(result, plan, asker, new DecisionStore(engine, tenant(asker)));
        });
  }

  /** Judges with no effect. */
  public DecisionResult<String> rehearse(RequestValues request, @Nullable String tenant) {
    return judge(plan(request), asker(tenant), new SortableIds(setup.clock()).next("lab"), false);
  }

  public Flow flow(RequestValues request) {
    return FlowBuilder.possible(plan(request));
  }

  public DecisionResult<String> resume(
      String id, @Nullable String tenant, @Nullable Answer answer, @Nullable Boolean execute) {
    return aftermath.resume(archive(tenant), id, answer, execute);
  }

  public Registration watch() {
    return new ReviewPoller(engine, aftermath).start();
  }

  public DecisionStore archive(@Nullable String tenant) {
    return new DecisionStore(engine, tenant(asker(tenant)));
  }

  private RoutingPlan plan(RequestValues request) {
    return RoutingPlan.of(request, definitions, link::kindOf);
  }

  private DecisionResult<String> judge(RoutingPlan plan, Asker asker, String id, boolean real) {
    long start = System.nanoTime();
    Instant now = setup.clock().instant().truncatedTo(ChronoUnit.MILLIS);
    RequestValues request = plan.request();
    EvidenceScores findings = EvidenceScores.in(request.state, plan.definition());
    Question question =
        new Asked(
            plan.objective(),
            request.state,
            ChoiceNames.checked(plan.choices()),
            plan.risk(),
            findings.evidence(),
            findings.candidates());
    String provider = request.provider != null ? request.provider : setup.router().route(question);
    boolean caches = real && request.cache && !request.execute;
    String key = caches ? JudgedChoiceCache.key(tenant(asker), plan, provider) : "";
    JudgedChoice cached = caches ? cache.get(key, now) : null;
    List<DecisionProvider> shadows = real ? setup.shadows() : List.of();
    JudgedChoice judgement =
        cached != null
            ? cached
            : new StrategyStages(plan, findings, question).run(setup, provider, shadows);
    // A doubt may be an outage, which should not outlast itself.
    if (caches && cached == null && judgement.doubt() == null) {
      cache.put(key, judgement, now);
    }
    Policy policy = DecisionPolicy.rule(plan, setup.hybridRules(), findings, judgement);
    Confidence confidence = ResultMapper.calibrated(judgement.confidence(), request.calibration);
    String choice = judgement.proposal().choice();
    String reasoning = Objects.requireNonNullElse(judgement.proposal().reasoning(), "");
    List<DecisionResult.Candidate> candidates =
        ResultMapper.candidates(plan.choices(), judgement.proposal());
    Critic critic = judgement.critic();
    Definition definition = plan.definition();
    return new ResultValues<>(
        id,
        choice,
        confidence.value(),
        confidence,
        reasoning.isBlank() ? provider + " chose " + choice : shown(reasoning),
        ResultMapper.alternatives(candidates),
        ResultMapper.redacted(findings, link),
        candidates,
        critic == null ? null : new ResultParts.Critic(critic.verdict(), shown(critic.reason())),
        plan.strategy(),
        plan.byRules() ? BuilderSettings.NATIVE : provider,
        plan.risk(),
        new ResultParts.Policy(policy.outcome(), shown(policy.reason())),
        ResultParts.Execution.notRun(
            real && request.execute, plan.capabilities().get(choice), null),
        null,
        cached != null ? ProviderCost.NONE : judgement.cost(),
        Math.rint((System.nanoTime() - start) / 1e3) / 1e3,
        new ResultParts.Provenance(
            definition.name().isEmpty() ? null : definition.name(),
            definition.version(),
            shown(plan.objective()),
            tenant(asker),
            request.agent,
            now,
            cached != null),
        judgement.trace().stream()
            .<DecisionResult.Step>map(
                step -> new ResultParts.Step(step.stage(), shown(step.note())))
            .toList(),
        judgement.shadows().stream().map(this::shown).toList(),
        null,
        DecisionPolicy.status(policy.outcome()));
  }

  private String shown(String text) {
    return ResultMapper.shown(link, text);
  }

  private DecisionResult.Shadow shown(DecisionResult.Shadow shadow) {
    return shadow.error() == null
        ? shadow
        : new ResultParts.Shadow(shadow.provider(), null, null, shown(shadow.error()));
  }

  private Asker asker(@Nullable String tenant) {
    Asker asker = link.asker();
    String own = tenant(asker);
    if (tenant == null || tenant.equals(own)) {
      return asker;
    }
    if (own != null) {
      throw ChoiceNames.invalid(
          "a principal of tenant " + own + " cannot act for tenant " + tenant);
    }
    Principal who =
        Objects.requireNonNullElse(asker.principal(), new Principal(null, List.of(), null));
    return new Asker(who.withTenant(tenant), asker.conversation());
  }

  private static @Nullable String tenant(Asker asker) {
    return asker.principal() == null ? null : asker.principal().tenant();
  }
}
