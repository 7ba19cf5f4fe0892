package deliberate.decision;

import deliberate.api.Answer;
import deliberate.api.Registration;
import deliberate.internal.definition.Definition;
import deliberate.internal.definition.DefinitionReader;
import deliberate.internal.link.EngineLink;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Picks from a known set, and says how sure it is and whether the choice may stand. Immutable and
 * safe for many threads. It uses the JVM's one engine, with or without the agent.
 *
 * <pre>{@code
 * Decisions decisions = Decisions.create();
 * DecisionResult<Remedy> result = decisions.decide("Choose the safest remedy", incident, Remedy.class);
 * }</pre>
 *
 * <p>Bad input and a provider's failure throw {@link DecisionException}. A store that cannot be
 * reached throws {@link java.io.UncheckedIOException}, before anything has run.
 */
public final class Decisions {
  private final DecisionPipeline pipeline;
  private final @Nullable String tenant;

  private Decisions(DecisionPipeline pipeline, @Nullable String tenant) {
    this.pipeline = pipeline;
    this.tenant = tenant;
  }

  /** With the config's definitions, and no model or capability. */
  public static Decisions create() {
    return builder().build();
  }

  public static Builder builder() {
    return new Builder();
  }

  /**
   * The same, for one tenant. Otherwise the tenant is the current principal's, if any. A decision
   * can be read and resumed only as its own tenant, and a principal cannot act as another's.
   */
  public Decisions forTenant(String tenant) {
    if (tenant.isBlank()) {
      throw DecisionException.invalid("a tenant's name must not be blank");
    }
    return new Decisions(pipeline, tenant);
  }

  /** Decides among an enum's constants; {@code objective} may also be a definition's name. */
  public <E extends Enum<E>> DecisionResult<E> decide(
      String objective, Object state, Class<E> choices) {
    return decide(request(objective).choices(choices).state(state));
  }

  /** Decides among a list; {@code objective} may also be a definition's name. */
  public DecisionResult<String> decide(String objective, Object state, List<String> choices) {
    return decide(request(objective).choices(choices).state(state));
  }

  /** Decides, records the decision, and asks a person or runs its capability where that is due. */
  public <C> DecisionResult<C> decide(DecisionRequest<C> request) {
    DecisionResult<String> made = pipeline.decide(request.fields, tenant);
    DecisionResult<C> result = new ResultEdit<>(made, request.typed.apply(made.decision())).done();
    if (request.fields.throwOnReview && made.status() == DecisionResult.Status.WAITING_FOR_HUMAN) {
      throw new DecisionException(result);
    }
    return result;
  }

  /**
   * Answers a waiting decision: approve, reject, or override by {@link Answer#withChoice}. It
   * executes if its request asked to. Of all who resume it, in any process, one succeeds.
   */
  public DecisionResult<String> resume(String id, Answer answer) {
    return pipeline.resume(id, tenant, answer, null);
  }

  /** The same, but this says whether to execute. */
  public DecisionResult<String> resume(String id, Answer answer, boolean execute) {
    return pipeline.resume(id, tenant, answer, execute);
  }

  /** Goes on with the answer given in the console or CLI. With none yet, it is still waiting. */
  public DecisionResult<String> resume(String id) {
    return pipeline.resume(id, tenant, null, null);
  }

  /**
   * Resumes each decision, of whichever tenant, once it is answered or has expired: on a background
   * thread, until the result is closed. Start it on every replica; each capability runs on one.
   */
  public Registration resumeWhenAnswered() {
    return pipeline.resumeWhenAnswered();
  }

  /** A stored result, from this process or any other on the store. */
  public Optional<DecisionResult<String>> find(String id) {
    return pipeline.store(tenant).result(id);
  }

  /** A stored result and the path that it took. Nothing is asked, run or written. */
  public Lab.Trial replay(String id) {
    return Lab.trial(pipeline.store(tenant).require(id).result());
  }

  /** The decisions of the tenant that is current now. */
  public History history() {
    return new History(pipeline.store(tenant));
  }

  public Lab lab() {
    return new Lab(pipeline, tenant);
  }

  /** Implements an interface whose abstract methods have {@link Decision}. */
  public <T> T implement(Class<T> type) {
    return AnnotatedDecisions.implement(type, this);
  }

  private DecisionRequest<String> request(String objective) {
    String name = pipeline.definitionFor(objective);
    return name == null ? DecisionRequest.of(objective) : DecisionRequest.named(name);
  }

  /** A name may be given once. */
  public static final class Builder {
    private final Map<String, Definition> definitions = new LinkedHashMap<>();
    private final Map<String, DecisionProvider> providers = new LinkedHashMap<>();
    private final Map<String, Capability> capabilities = new LinkedHashMap<>();
    private final List<Definition.Rule> hybridRules = new ArrayList<>();
    private final List<DecisionProvider> shadows = new ArrayList<>();
    private @Nullable DecisionProvider model;
    private ProviderRouter router = question -> BuilderSettings.NATIVE;
    private Duration cacheTime = Duration.ofSeconds(30);
    private Clock clock = Clock.systemUTC();

    private Builder() {}

    public Builder define(DecisionDefinition definition) {
      Definition checked = definition.checked();
      return once(definitions, "definition", checked.name(), checked);
    }

    /**
     * Adds a hybrid rule, in CEL, for every decision. The first of these that matches forces its
     * action; if one of the definition's matches too, the stricter wins.
     */
    public Builder hybridRule(String when, Action action, String reason) {
      Object written = List.of(Map.of("when", when, "then", action.name(), "reason", reason));
      hybridRules.addAll(
          DecisionDefinition.read("hybrid rule", written, DefinitionReader::hybridRules));
      return this;
    }

    /** Gives {@code native} a judge and critic. If it fails, the heuristic goes on, to review. */
    public Builder model(DecisionProvider model) {
      this.model = model;
      return this;
    }

    /** Adds a provider that a request or the router may name. Its failure is an error. */
    public Builder provider(DecisionProvider provider) {
      if (provider.name().equals(BuilderSettings.NATIVE)) {
        throw DecisionException.invalid(
            "the name \"native\" is taken; use model() to give it a judge");
      }
      return once(providers, "provider", provider.name(), provider);
    }

    /** Adds a provider that is asked beside each decision, and only reported. */
    public Builder shadow(DecisionProvider provider) {
      shadows.add(provider);
      return this;
    }

    public Builder router(ProviderRouter router) {
      this.router = router;
      return this;
    }

    /** Registers code for a definition's {@code execution} to name. */
    public Builder capability(String name, Capability handler) {
      return once(capabilities, "capability", name, handler);
    }

    /** How long a judgement serves requests that ask for the cache. The default is 30 seconds. */
    public Builder cache(Duration timeToLive) {
      if (timeToLive.isNegative() || timeToLive.isZero()) {
        throw DecisionException.invalid("the cache's time to live must be above zero");
      }
      this.cacheTime = timeToLive;
      return this;
    }

    /** The time of the cache and of provenance. */
    public Builder clock(Clock clock) {
      this.clock = clock;
      return this;
    }

    public Decisions build() {
      BuilderSettings settings =
          new BuilderSettings(
              Map.copyOf(definitions),
              List.copyOf(hybridRules),
              Map.copyOf(providers),
              model,
              List.copyOf(shadows),
              router,
              Map.copyOf(capabilities),
              cacheTime,
              clock);
      return new Decisions(new DecisionPipeline(EngineLink.engine(), settings), null);
    }

    private <V> Builder once(Map<String, V> named, String kind, String name, V value) {
      if (named.putIfAbsent(name, value) != null) {
        throw DecisionException.invalid("there are two of " + kind + " \"" + name + "\"; keep one");
      }
      return this;
    }
  }
}
