package deliberate.decision;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tries decisions out. Providers are really asked, but nothing is executed, held, stored, cached or
 * recorded, whatever the request says. A result's status is the one that the request would get now.
 * So if it asks to execute, the gate's halts, rules and limits count too.
 */
public final class Lab {
  private final DecisionPipeline pipeline;
  private final @Nullable String tenant;

  Lab(DecisionPipeline pipeline, @Nullable String tenant) {
    this.pipeline = pipeline;
    this.tenant = tenant;
  }

  public Trial run(DecisionRequest<?> request) {
    return trial(pipeline.dryRun(request.fields, tenant).result());
  }

  /** Puts one request to each provider. One that fails has an error in its row. */
  public Comparison compare(DecisionRequest<?> request, List<String> providers) {
    if (providers.isEmpty()) {
      throw DecisionException.invalid(
          "there are no providers to compare; name some, such as native and mock");
    }
    List<Row> rows = providers.stream().distinct().map(provider -> row(request, provider)).toList();
    List<String> choices = new ArrayList<>();
    for (Row row : rows) {
      if (row.result() != null && row.doubt() == null) {
        choices.add(row.result().decision());
      }
    }
    boolean allAnswered = rows.size() > 1 && choices.size() == rows.size();
    return new ProviderComparison(rows, allAnswered && Set.copyOf(choices).size() == 1);
  }

  private Row row(DecisionRequest<?> request, String provider) {
    try {
      DecisionPipeline.Judged judged = pipeline.dryRun(request.provider(provider).fields, tenant);
      boolean asked = request.fields.strategy != Strategy.RULES;
      String doubt = asked ? judged.doubt() : "it was not asked, since the strategy is rules";
      return new ProviderRow(provider, judged.result(), null, doubt);
    } catch (DecisionException e) {
      if (e.code() == DecisionException.Code.VALIDATION) {
        throw e;
      }
      return new ProviderRow(provider, null, e.getMessage(), null);
    }
  }

  /** Every path that this request could take. No provider is asked, and no state is needed. */
  public Flow flow(DecisionRequest<?> request) {
    return pipeline.flow(request.fields);
  }

  static Trial trial(DecisionResult<String> result) {
    return new ResultTrial(result, FlowBuilder.taken(result));
  }

  /** A result, and the path that it took. Only the runtime makes one. */
  public interface Trial {
    DecisionResult<String> result();

    Flow flow();

    String toJson();
  }

  /** Providers side by side. Only the runtime makes one. */
  public interface Comparison {
    List<Row> results();

    /** Whether there are two or more, and all made one choice, with no error and no doubt. */
    boolean agree();

    String toJson();
  }

  /** One provider's result, or its error. */
  public interface Row {
    String provider();

    @Nullable DecisionResult<String> result();

    @Nullable String error();

    /** Why its result does not count as its answer: it was not asked, had no basis, or tied. */
    @Nullable String doubt();
  }

  private record ResultTrial(DecisionResult<String> result, Flow flow) implements Trial {
    @Override
    public String toJson() {
      return RecordJson.text(this);
    }
  }

  private record ProviderComparison(List<Row> results, boolean agree) implements Comparison {
    @Override
    public String toJson() {
      return RecordJson.text(this);
    }
  }

  private record ProviderRow(
      String provider,
      @Nullable DecisionResult<String> result,
      @Nullable String error,
      @Nullable String doubt)
      implements Row {}
}
