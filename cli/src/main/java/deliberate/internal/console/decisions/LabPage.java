package deliberate.internal.console.decisions;

import deliberate.decision.DecisionException;
import deliberate.decision.DecisionRequest;
import deliberate.decision.DecisionResult;
import deliberate.decision.Flow;
import deliberate.decision.Lab;
import deliberate.decision.Risk;
import deliberate.decision.Strategy;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.decision.Keywords;
import deliberate.internal.decision.text.TypedWords;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.replay.Html;
import deliberate.internal.text.ReadableNumbers;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Run, compare and flow. It has only the built-in judges, so a reader can spend nothing. */
record LabPage(Lab lab, List<String> names) {
  private static final List<String> PROVIDERS = List.of("native", "mock");

  void show(ConsoleExchange exchange) throws IOException {
    try {
      ConsoleExchange.Body outcome = outcome(exchange);
      exchange.page("Decision lab", html -> page(html, exchange, outcome));
    } catch (DecisionException | JsonException e) {
      String problem =
          (e instanceof JsonException ? "The state cannot be read: " : "") + e.getMessage();
      ConsoleExchange.Body said =
          html -> html.add("<p class=\"callout stopped\" role=\"alert\">{}</p>", problem);
      exchange.page(400, "Decision lab", html -> page(html, exchange, said));
    }
  }

  private ConsoleExchange.Body outcome(ConsoleExchange exchange) throws JsonException {
    switch (exchange.field("do")) {
      case "run" -> {
        Lab.Trial trial = lab.run(request(exchange));
        return html -> DecisionDrawings.trial(html, trial);
      }
      case "compare" -> {
        Lab.Comparison comparison = lab.compare(request(exchange), PROVIDERS);
        return html -> comparison(html, comparison);
      }
      case "flow" -> {
        Flow flow = lab.flow(request(exchange));
        return html -> DecisionDrawings.flow(html, flow);
      }
      default -> {
        return html -> {};
      }
    }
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

  private void page(Html html, ConsoleExchange exchange, ConsoleExchange.Body outcome)
      throws IOException {
    html.add(
        """
        <h1>Decision lab</h1><p class="note">Nothing here is run, held or stored, and no model is asked.</p>
        <form class="card stack" action="/decisions/lab"><div class="answer">""");
    select(
        html,
        "Definition",
        "name",
        Stream.concat(names.stream(), Stream.of("")).toList(),
        exchange.field("do").isEmpty() && !names.isEmpty() ? names.get(0) : exchange.field("name"));
    html.add(
        "<label>Choices, if there is no definition<input name=\"choices\" value=\"{}\" placeholder=\"retry, escalate\"></label>",
        exchange.field("choices"));
    select(
        html,
        "Risk, in place of the definition's",
        "risk",
        Stream.concat(Stream.of(""), words(Risk.values())).toList(),
        exchange.field("risk"));
    select(
        html,
        "Strategy",
        "strategy",
        words(Strategy.values()).toList(),
        exchange.field("strategy"));
    html.add(
        """
        </div><label>State, as JSON<textarea name="state" rows="6" spellcheck="false">{}</textarea></label>
        <div class="answer"><button class="primary" name="do" value="run">Run</button>
        <button name="do" value="compare">Compare</button><button name="do" value="flow">Flow</button></div></form>
        """,
        exchange.field("state").replace("\r\n", "\n"));
    outcome.write(html);
  }

  private static void comparison(Html html, Lab.Comparison comparison) throws IOException {
    html.add(
        "<section class=\"card\"><h2>{}</h2><table><tr><th>Provider<th>Choice<th>Confidence<th>Policy",
        comparison.agree() ? "They agree" : "They do not agree");
    for (Lab.Row row : comparison.results()) {
      DecisionResult<String> result = row.result();
      if (result == null) {
        html.add("<tr><td>{}<td colspan=\"3\">{}", row.provider(), String.valueOf(row.error()));
      } else {
        html.add(
            "<tr><td>{}<td><code>{}</code><td>{}<td>{}: {}",
            row.provider(),
            result.decision(),
            ReadableNumbers.fraction(result.confidence()),
            Keywords.keyword(result.policy().outcome()),
            result.policy().reason());
      }
    }
    html.add("</table></section>");
  }

  static void select(Html html, String label, String name, List<String> options, String chosen)
      throws IOException {
    html.add("<label>{}<select name=\"{}\">", label, name);
    for (String option : options) {
      html.add(
          option.equals(chosen) ? "<option value=\"{}\" selected>{}" : "<option value=\"{}\">{}",
          option,
          option.isEmpty() ? "(none)" : option);
    }
    html.add("</select></label>");
  }

  private static Stream<String> words(Enum<?>[] constants) {
    return Arrays.stream(constants).map(Keywords::keyword);
  }
}
