package deliberate.decision;

import static deliberate.internal.decision.Keywords.keyword;

import deliberate.internal.decision.Keywords;
import deliberate.internal.definition.Definition;
import deliberate.internal.definition.DefinitionReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What to decide. Immutable: each method gives a new request, so one can be kept as a template.
 * What is not valid throws a {@link DecisionException} as early as it can be known.
 *
 * @param <C> the type of the choice
 */
public final class DecisionRequest<C> {
  final RequestFields fields;
  final Function<String, C> typed;

  private DecisionRequest(RequestFields fields, Function<String, C> typed) {
    this.fields = fields;
    this.typed = typed;
  }

  /** A decision of {@code decisions:}, or one given to {@link Decisions.Builder#define}. */
  public static DecisionRequest<String> named(String name) {
    return new DecisionRequest<>(new RequestFields(), choice -> choice).with(r -> r.name = name);
  }

  /** A decision with no definition. It needs {@link #choices}. */
  public static DecisionRequest<String> of(String objective) {
    return new DecisionRequest<>(new RequestFields(), choice -> choice).objective(objective);
  }

  /** A decision with a definition of its own, whose name no other definition may have. */
  public static DecisionRequest<String> of(DecisionDefinition definition) {
    RequestFields.Inline inline = new RequestFields.Inline(definition.checked(), definition.text());
    return named(inline.definition().name()).with(r -> r.inline = inline);
  }

  public DecisionRequest<C> objective(String objective) {
    return with(r -> r.objective = objective);
  }

  /** With a definition these must be its choices, whatever their letter case. */
  public DecisionRequest<String> choices(List<String> choices) {
    List<String> checked = ChoiceNames.checked(choices);
    return new DecisionRequest<>(
        with(r -> r.choices = checked).fields, choice -> ChoiceNames.among(checked, choice));
  }

  /**
   * The constant {@code ROLL_BACK} is the choice {@code roll_back}, or a defined {@code roll-back}.
   */
  public <E extends Enum<E>> DecisionRequest<E> choices(Class<E> type) {
    List<String> words = Arrays.stream(type.getEnumConstants()).map(Keywords::word).toList();
    return new DecisionRequest<>(
        choices(words).fields, choice -> ChoiceNames.constant(type, choice));
  }

  /** A map, record or bean. It is copied at once, by its fields. */
  public DecisionRequest<C> state(Object state) {
    return with(r -> r.state = StateValues.of(state));
  }

  /** Takes the place of the definition's. A capability's kind may still raise it. */
  public DecisionRequest<C> risk(Risk risk) {
    return with(r -> r.risk = risk);
  }

  /** The same, with the impact that a reviewer is shown, and whether the effect can be undone. */
  public DecisionRequest<C> risk(Risk risk, String impact, boolean reversible) {
    Definition.Stakes stakes = new Definition.Stakes(keyword(risk), impact, reversible);
    return risk(risk).with(r -> r.stakes = stakes);
  }

  public DecisionRequest<C> strategy(Strategy strategy) {
    return with(r -> r.strategy = strategy);
  }

  /** The default is the router's choice, else {@code native}. */
  public DecisionRequest<C> provider(String name) {
    return with(r -> r.provider = name);
  }

  /** From {@code high} up a choice is allowed; under {@code medium} it goes to review. */
  public DecisionRequest<C> bands(double high, double medium) {
    if (!(0 <= medium && medium <= high && high <= 1)) {
      throw DecisionException.invalid(
          "bands must have 0 <= medium <= high <= 1, not high " + high + " and medium " + medium);
    }
    return with(r -> r.bands = new Definition.Bands(high, medium));
  }

  /** Adds a custom rule, in CEL. A request's rules take the place of the definition's. */
  public DecisionRequest<C> policy(String when, Action action) {
    List<Definition.Rule> rules = new ArrayList<>(fields.policy);
    Object written = List.of(Map.of("when", when, "action", action.name()));
    rules.addAll(
        DecisionDefinition.read("the request's policy", written, DefinitionReader::policy));
    return with(r -> r.policy = List.copyOf(rules));
  }

  /** Names the asking agent on the provenance. */
  public DecisionRequest<C> agent(String agent) {
    return with(r -> r.agent = agent);
  }

  /** Asks for the choice's capability to be run, if policy, the gate and any reviewer agree. */
  public DecisionRequest<C> execute(boolean execute) {
    return with(r -> r.execute = execute);
  }

  /** Reuses a recent judgement; see {@link Decisions.Builder#cache}. Ignored with execute. */
  public DecisionRequest<C> cache(boolean cache) {
    return with(r -> r.cache = cache);
  }

  /** Reports the confidence through this calibration. Policy still sees the raw one. */
  public DecisionRequest<C> calibrate(Calibration calibration) {
    return with(r -> r.calibration = calibration);
  }

  /** Puts the redacted state in the decision's record and before its reviewer. */
  public DecisionRequest<C> recordState(boolean recordState) {
    return with(r -> r.recordState = recordState);
  }

  /** Throws {@link DecisionException.Code#REVIEW_REQUIRED} in place of a waiting result. */
  public DecisionRequest<C> throwOnReview(boolean throwOnReview) {
    return with(r -> r.throwOnReview = throwOnReview);
  }

  private DecisionRequest<C> with(Consumer<RequestFields> change) {
    RequestFields copy = fields.copy();
    change.accept(copy);
    return new DecisionRequest<>(copy, typed);
  }
}
