package deliberate.internal.console.decisions;

import deliberate.decision.DecisionException;
import deliberate.decision.DecisionRequest;
import deliberate.decision.Flow;
import deliberate.decision.Lab;
import deliberate.decision.Risk;
import deliberate.decision.Strategy;
import deliberate.internal.config.Config;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.decision.Keywords;
import deliberate.internal.decision.text.TypedWords;
import deliberate.internal.definition.Definition;
import deliberate.internal.definition.DefinitionReader;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.yaml.KeySpelling;
import deliberate.internal.yaml.YamlNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Run, compare and flow. It has only the built-in judges, so a reader can spend nothing. */
public record LabPage(Lab lab, Map<String, Definition> definitions, Supplier<Config> inForce) {
  /** Of the form as a browser encodes it, which can triple a state's size. */
  public static final int MAX_FORM_BYTES = 4 << 20;

  private static final List<String> PROVIDERS = List.of("native", "mock");

  /** What the fields hold. {@code definition} is null if {@code name} is empty or unknown. */
  public record Form(
      List<String> names,
      String name,
      @Nullable LabDefinition definition,
      String choices,
      String state) {
    public List<String> risks() {
      return Stream.concat(Stream.of(""), words(Risk.values())).toList();
    }

    public List<String> strategies() {
      return words(Strategy.values()).toList();
    }
  }

  /** The form, and at most one of the results that its buttons give. */
  public record View(
      Form form,
      Lab.@Nullable Trial trial,
      Lab.@Nullable Comparison comparison,
      @Nullable Flow flow,
      @Nullable String complaint) {}

  public static LabPage of(Lab lab, Supplier<Config> inForce) {
    YamlNode section = Objects.requireNonNullElse(inForce.get().decisions(), YamlNode.none());
    return new LabPage(lab, DefinitionReader.all(section), inForce);
  }

  public void show(ConsoleExchange exchange) throws IOException {
    // Enter in a field sends the form with no button.
    String button = exchange.isChange() && !exchange.hasField("do") ? "run" : exchange.field("do");
    Form form = form(exchange, button);
    View view;
    try {
      view =
          new View(
              form,
              button.equals("run") ? lab.run(request(exchange, form)) : null,
              button.equals("compare") ? lab.compare(request(exchange, form), PROVIDERS) : null,
              button.equals("flow") ? lab.flow(request(exchange, form)) : null,
              null);
    } catch (DecisionException | JsonException e) {
      String complaint =
          (e instanceof JsonException ? "The state cannot be read: " : "") + e.getMessage();
      view = new View(form, null, null, null, complaint);
    }
    exchange.page(
        view.complaint() == null ? 200 : 400, "Decision lab", "console/decisions/lab.jte", view);
  }

  /** A form that has not been sent offers the first definition, with an example state. */
  private Form form(ConsoleExchange exchange, String button) {
    List<String> names = Stream.concat(definitions.keySet().stream(), Stream.of("")).toList();
    String typed =
        button.isEmpty() && !exchange.hasField("name") ? names.get(0) : exchange.field("name");
    String name = Objects.requireNonNullElse(KeySpelling.find(typed, names), typed);
    Definition found = definitions.get(name);
    LabDefinition shown = found == null ? null : new LabDefinition(found, inForce.get().policy());
    if (button.equals("example")
        || (button.isEmpty() && !exchange.hasField("state"))
        || (shown != null && holdsAnotherExample(exchange, name))) {
      return shown == null
          ? new Form(names, name, null, "retry, escalate", "{\"attempts\": 2}")
          : new Form(names, name, shown, "", ExampleState.of(shown));
    }
    return new Form(names, name, shown, exchange.field("choices"), exchange.typed("state"));
  }

  /** Whether another definition was picked, and the last one's example was left as it came. */
  private boolean holdsAnotherExample(ConsoleExchange exchange, String name) {
    Definition last = definitions.get(exchange.field("shown"));
    if (last == null || exchange.field("shown").equals(name)) {
      return false;
    }
    String example = ExampleState.of(new LabDefinition(last, inForce.get().policy()));
    return example
        .strip()
        .lines()
        .toList()
        .equals(exchange.typed("state").strip().lines().toList());
  }

  private static DecisionRequest<String> request(ConsoleExchange exchange, Form form)
      throws JsonException {
    DecisionRequest<String> request =
        form.name().isEmpty() ? DecisionRequest.of("A trial") : DecisionRequest.named(form.name());
    if (!form.choices().isEmpty()) {
      request = request.choices(TypedWords.split(form.choices()));
    }
    if (!exchange.field("risk").isEmpty()) {
      request = request.risk(TypedWords.constant(Risk.class, exchange.field("risk")));
    }
    if (!exchange.field("strategy").isEmpty()) {
      request = request.strategy(TypedWords.constant(Strategy.class, exchange.field("strategy")));
    }
    // A trial runs nothing, so it can always show what the gate would say.
    return request
        .execute(true)
        .state(Json.parseObject(form.state().isBlank() ? "{}" : form.state()));
  }

  private static Stream<String> words(Enum<?>[] constants) {
    return Arrays.stream(constants).map(Keywords::keyword);
  }
}
