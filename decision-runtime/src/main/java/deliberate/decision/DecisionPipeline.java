package deliberate.decision;

import deliberate.api.Answer;
import deliberate.api.Principal;
import deliberate.api.Registration;
import deliberate.decision.DecisionProvider.Question;
import deliberate.decision.DecisionResult.Confidence;
import deliberate.decision.DecisionResult.Critic;
import deliberate.decision.DecisionResult.Policy;
import deliberate.internal.definition.Definition;
import deliberate.internal.definition.DefinitionReader;
import deliberate.internal.definition.DefinitionText;
import deliberate.internal.journal.format.SortableIds;
import deliberate.internal.link.DecisionLink;
import deliberate.internal.link.DecisionLink.Asker;
import deliberate.internal.link.EngineApi;
import deliberate.internal.notice.Notices;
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
final class DecisionPipeline {
  private record JudgeQuestion(
      String objective,
      Map<String, @Nullable Object> state,
      List<String> choices,
      Risk risk,
      List<DecisionResult.Evidence> evidence,
      List<DecisionResult.Candidate> candidates)
      implements Question {}

  /** A result, and why its choice cannot be relied on, whatever its policy then said. */
  record Judged(DecisionResult<String> result, @Nullable String doubt) {}

  private final EngineApi engine;
  private final DecisionLink link;
  private final BuilderSettings settings;
  private final Map<String, Definition> definitions;
  private final JudgedChoiceCache cache;
  private final DecisionMetrics metrics = new DecisionMetrics();
  private final DecisionExecution execution;

  DecisionPipeline(EngineApi engine, BuilderSettings settings) {
    this.engine = engine;
    this.link = engine.decisions();
    this.settings = settings;
    definitions = new HashMap<>(settings.definitions());
    YamlNode section = DefinitionText.read("decisions", link.definitions());
    for (Definition defined : DefinitionReader.all(section).values()) {
      if (definitions.put(defined.name(), defined) != null) {
        throw DecisionException.invalid(
            defined.name() + " is defined in code and in the config; keep one");
      }
    }
    section.throwIfProblems();
    cache = new JudgedChoiceCache(settings.cacheTime());
    execution = new DecisionExecution(engine, settings, metrics);
  }

  /** The one definition that has this name or objective, or null. */
  @Nullable String definitionFor(String objective) {
    Definition named = DecisionPlan.named(objective, definitions);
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
      throw DecisionException.invalid(
          "the decisions " + names + " share this objective; use one's name");
    }
    return names.isEmpty() ? null : names.get(0);
  }

  DecisionResult<String> decide(RequestFields request, @Nullable String tenant) {
    return metrics.span(
        () -> {
          Asker asker = asker(tenant);
          DecisionPlan plan = plan(request);
          DecisionResult<String> result = judge(plan, asker, "", true).result();
          metrics.judged(result);
          return execution.begin(result, plan, asker, new DecisionStore(engine, tenant(asker)));
        });
  }

  /** Judges with no effect, and foresees what the gate would do with the choice. */
  Judged dryRun(RequestFields request, @Nullable String tenant) {
    DecisionPlan plan = plan(request);
    Asker asker = asker(tenant);
    Judged judged = judge(plan, asker, new SortableIds(settings.clock()).next("lab"), false);
    return new Judged(
        new TrialExecution(link).foresee(judged.result(), plan, asker), judged.doubt());
  }

  Flow flow(RequestFields request) {
    return FlowBuilder.possible(plan(request));
  }

  DecisionResult<String> resume(
      String id, @Nullable String tenant, @Nullable Answer answer, @Nullable Boolean execute) {
    return execution.resume(store(tenant), id, answer, execute);
  }

  Registration resumeWhenAnswered() {
    return new ReviewPoller(engine, execution, Notices.toStderr()).start();
  }

  DecisionStore store(@Nullable String tenant) {
    return new DecisionStore(engine, tenant(asker(tenant)));
  }

  private DecisionPlan plan(RequestFields request) {
    return DecisionPlan.of(request, definitions, link::kindOf);
  }

  private Judged judge(DecisionPlan plan, Asker asker, String id, boolean live) {
    long start = System.nanoTime();
    Instant now = settings.clock().instant().truncatedTo(ChronoUnit.MILLIS);
    RequestFields request = plan.request();
    EvidenceScores evidenceScores = EvidenceScores.in(request.state, plan.definition());
    Question question =
        new JudgeQuestion(
            plan.objective(),
            request.state,
            ChoiceNames.checked(plan.choices()),
            plan.risk(),
            evidenceScores.evidence(),
            evidenceScores.candidates());
    String provider =
        request.provider != null ? request.provider : settings.router().route(question);
    boolean caches = live && request.cache && !request.execute;
    String key = caches ? JudgedChoiceCache.key(tenant(asker), plan, provider) : "";
    JudgedChoice cached = caches ? cache.get(key, now) : null;
    List<DecisionProvider> shadows = live ? settings.shadows() : List.of();
    JudgedChoice judged =
        cached != null
            ? cached
            : new StrategyStages(plan, evidenceScores, question).run(settings, provider, shadows);
    // A doubt may be an outage, which should not outlast itself.
    if (caches && cached == null && judged.doubt() == null) {
      cache.put(key, judged, now);
    }
    Policy policy = new DecisionPolicy(plan, settings.hybridRules(), judged).apply(evidenceScores);
    Confidence confidence = ResultMapper.calibrated(judged.confidence(), request.calibration);
    String choice = judged.proposal().choice();
    String reasoning = Objects.requireNonNullElse(judged.proposal().reasoning(), "");
    var candidates = ResultMapper.candidates(plan.choices(), judged.proposal());
    Critic critic = judged.critic();
    Definition definition = plan.definition();
    var result =
        new ImmutableResult<>(
            id,
            choice,
            confidence.value(),
            confidence,
            reasoning.isBlank() ? provider + " chose " + choice : redacted(reasoning),
            ResultMapper.alternatives(candidates),
            ResultMapper.redactedEvidence(evidenceScores, link),
            candidates,
            critic == null
                ? null
                : new ResultParts.Critic(critic.verdict(), redacted(critic.reason())),
            plan.strategy(),
            plan.byRules() ? BuilderSettings.NATIVE : provider,
            plan.risk(),
            new ResultParts.Policy(policy.outcome(), redacted(policy.reason())),
            ResultParts.Execution.notRun(request.execute, plan.capabilities().get(choice), null),
            null,
            cached != null ? ResultParts.Cost.NONE : judged.cost(),
            Math.rint((System.nanoTime() - start) / 1e3) / 1e3,
            new ResultParts.Provenance(
                definition.name().isEmpty() ? null : definition.name(),
                definition.version(),
                redacted(plan.objective()),
                tenant(asker),
                request.agent,
                now,
                cached != null,
                null),
            judged.trace().stream()
                .<DecisionResult.Step>map(
                    step -> new ResultParts.Step(step.stage(), redacted(step.note())))
                .toList(),
            judged.shadows().stream().map(this::redacted).toList(),
            null,
            DecisionPolicy.status(policy.outcome()));
    return new Judged(result, judged.doubt() == null ? null : redacted(judged.doubt()));
  }

  private String redacted(String text) {
    return ResultMapper.redactedText(link, text);
  }

  private DecisionResult.Shadow redacted(DecisionResult.Shadow shadow) {
    return shadow.error() == null
        ? shadow
        : new ResultParts.Shadow(shadow.provider(), null, null, redacted(shadow.error()));
  }

  private Asker asker(@Nullable String tenant) {
    Asker asker = link.asker();
    String own = tenant(asker);
    if (tenant == null || tenant.equals(own)) {
      return asker;
    }
    if (own != null) {
      throw DecisionException.invalid(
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
