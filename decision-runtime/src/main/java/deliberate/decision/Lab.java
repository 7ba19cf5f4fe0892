package deliberate.decision;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tries decisions out. Providers are really asked, but nothing is executed, held, stored, cached or
 * recorded, whatever the request says; a result's status is what policy would give.
 */
public final class Lab {
  private final DecisionPipeline pipeline;
  private final @Nullable String tenant;

  Lab(DecisionPipeline pipeline, @Nullable String tenant) {
    this.pipeline = pipeline;
    this.tenant = tenant;
  }

  public Trial run(DecisionRequest<?> request) {
    return trial(pipeline.dryRun(request.fields, tenant));
  }

  /** Puts one request to each provider. One that fails has an error in its row. */
  public Comparison compare(DecisionRequest<?> request, List<String> providers) {
    if (providers.isEmpty()) {
      throw DecisionException.invalid(
          "there are no providers to compare; name some, such as native and mock");
    }
    List<Row> rows = new ArrayList<>();
    List<String> choices = new ArrayList<>();
    for (String provider : providers) {
      try {
        DecisionResult<String> result = pipeline.dryRun(request.provider(provider).fields, tenant);
        rows.add(new ProviderRow(provider, result, null));
        choices.add(result.decision());
      } catch (DecisionException e) {
        if (e.code() == DecisionException.Code.VALIDATION) {
          throw e;
        }
        rows.add(new ProviderRow(provider, null, e.getMessage()));
      }
    }

    boolean agree = choices.size() == rows.size() && choices.stream().distinct().count() == 1;
    return new ProviderComparison(List.copyOf(rows), agree);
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

    /** Whether all answered, and with one choice. */
    boolean agree();

    String toJson();
  }

  /** One provider's result, or its error. */
  public interface Row {
    String provider();

    @Nullable DecisionResult<String> result();

    @Nullable String error();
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
      String provider, @Nullable DecisionResult<String> result, @Nullable String error)
      implements Row {}
}
