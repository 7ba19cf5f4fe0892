package deliberate.internal.console.decisions;

import deliberate.decision.DecisionException;
import deliberate.decision.DecisionRequest;
import deliberate.decision.Flow;
import deliberate.decision.Lab;
import deliberate.decision.Risk;
import deliberate.decision.Strategy;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.decision.Keywords;
import deliberate.internal.decision.text.TypedWords;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.yaml.YamlNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Run, compare and flow. It has only the built-in judges, so a reader can spend nothing. */
public record LabPage(Lab lab, List<String> names) {
  private static final List<String> PROVIDERS = List.of("native", "mock");

  /** The form, and at most one of the results that its buttons give. */
  public record View(
      List<String> names,
      Lab.@Nullable Trial trial,
      Lab.@Nullable Comparison comparison,
      @Nullable Flow flow,
      @Nullable String complaint) {
    public List<String> definitions() {
      return Stream.concat(names.stream(), Stream.of("")).toList();
    }

    /** A form that has not been sent offers the first. */
    public String definition(ConsoleExchange exchange) {
      return exchange.field("do").isEmpty() && !names.isEmpty()
          ? names.get(0)
          : exchange.field("name");
    }

    public List<String> risks() {
      return Stream.concat(Stream.of(""), words(Risk.values())).toList();
    }

    public List<String> strategies() {
      return words(Strategy.values()).toList();
    }
  }

  /** {@code defined} is the config's {@code decisions} section. */
  public static LabPage of(Lab lab, @Nullable YamlNode defined) {
    return new LabPage(lab, defined == null ? List.of() : List.copyOf(defined.entries().keySet()));
  }

  public void show(ConsoleExchange exchange) throws IOException {
    String button = exchange.field("do");
    View view;
    try {
      view =
          new View(
              names,
              button.equals("run") ? lab.run(request(exchange)) : null,
              button.equals("compare") ? lab.compare(request(exchange), PROVIDERS) : null,
              button.equals("flow") ? lab.flow(request(exchange)) : null,
              null);
    } catch (DecisionException | JsonException e) {
      String complaint =
          (e instanceof JsonException ? "The state cannot be read: " : "") + e.getMessage();
      view = new View(names, null, null, null, complaint);
    }
    exchange.page(
        view.complaint() == null ? 200 : 400, "Decision lab", "console/decisions/lab.jte", view);
  }

  private static DecisionRequest<String> request(ConsoleExchange exchange) throws JsonException {
    String name = exchange.optionalField("name");
    DecisionRequest<String> request =
        name == null ? DecisionRequest.of("A trial") : DecisionRequest.named(name);
    if (!exchange.field("choices").isEmpty()) {
      request = request.choices(TypedWords.split(exchange.field("choices")));
    }
    if (!exchange.field("risk").isEmpty()) {
      request = request.risk(TypedWords.constant(Risk.class, exchange.field("risk")));
    }
    if (!exchange.field("strategy").isEmpty()) {
      request = request.strategy(TypedWords.constant(Strategy.class, exchange.field("strategy")));
    }
    return request.state(
        Json.parseObject(Objects.requireNonNullElse(exchange.optionalField("state"), "{}")));
  }

  private static Stream<String> words(Enum<?>[] constants) {
    return Arrays.stream(constants).map(Keywords::keyword);
  }
}
