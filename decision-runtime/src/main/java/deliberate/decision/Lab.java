package deliberate.decision;

import deliberate.internal.decision.ChoiceNames;
import deliberate.internal.decision.Decider;
import deliberate.internal.decision.LabResults;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tries decisions out. Providers are really asked, but nothing is executed, held, stored, cached or
 * recorded, whatever the request says; a result's status is what policy would give.
 */
public final class Lab {
  private final Decider decider;
  private final @Nullable String tenant;

  Lab(Decider decider, @Nullable String tenant) {
    this.decider = decider;
    this.tenant = tenant;
  }

  public Trial run(DecisionRequest<?> request) {
    return LabResults.of(decider.rehearse(request.parts, tenant));
  }

  /** Puts one request to each provider. One that fails has an error in its row. */
  public Comparison compare(DecisionRequest<?> request, List<String> providers) {
    if (providers.isEmpty()) {
      throw ChoiceNames.invalid(
          "there are no providers to compare; name some, such as native and mock");
    }
    List<Row> rows = new ArrayList<>();
    for (String provider : providers) {
      try {
        rows.add(new LabResults.Row(provider, run(request.provider(provider)).result(), null));
      } catch (DecisionException e) {
        if (e.code() == DecisionException.Code.VALIDATION) {
          throw e;
        }
        rows.add(new LabResults.Row(provider, null, e.getMessage()));
      }
    }
    List<String> choices = new ArrayList<>();
    for (Row row : rows) {
      if (row.result() != null) {
        choices.add(row.result().decision());
      }
    }
    boolean agree = choices.size() == rows.size() && choices.stream().distinct().count() == 1;
    return new LabResults.Comparison(List.copyOf(rows), agree);
  }

  /** Every path that this request could take. No provider is asked, and no state is needed. */
  public Flow flow(DecisionRequest<?> request) {
    return decider.flow(request.parts);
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
}
