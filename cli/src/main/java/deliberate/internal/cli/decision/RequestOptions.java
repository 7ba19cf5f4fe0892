package deliberate.internal.cli.decision;

import deliberate.decision.DecisionProvider;
import deliberate.decision.DecisionRequest;
import deliberate.decision.Decisions;
import deliberate.decision.HttpProvider;
import deliberate.decision.Providers;
import deliberate.decision.Risk;
import deliberate.decision.Strategy;
import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.decision.DecisionDocuments;
import deliberate.internal.decision.text.TypedWords;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.yaml.YamlNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A request, as flags. */
final class RequestOptions {
  private static final String ENSEMBLE = "ensemble";

  /** That of the runtime's own mock, which an ensemble or a model cannot name. */
  private static final double MOCK_CONFIDENCE = 0.8;

  private static final String OBJECTIVE = "Make the best of the choices";

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "A definition. Default: the config's only one.")
  @Nullable String name;

  @Option(names = "--objective", paramLabel = "TEXT", description = "What the choice is for.")
  @Nullable String objective;

  @Option(names = "--state", paramLabel = "FILE", description = "A JSON object; - for stdin.")
  @Nullable Path state;

  @Option(names = "--choices", paramLabel = "A,B", description = "What may be chosen.")
  @Nullable String choices;

  @Option(names = "--risk", paramLabel = "RISK", description = "low, medium, high or critical.")
  @Nullable String risk;

  @Option(
      names = "--strategy",
      paramLabel = "STRATEGY",
      description = "auto, fast, standard, deliberate, human-required or rules.")
  String strategy = "auto";

  @Option(
      names = "--provider",
      paramLabel = "P",
      description = "native, mock, openai:MODEL, gemini:MODEL or jev[:MODEL].")
  @Nullable String provider;

  @Option(
      names = "--providers",
      paramLabel = "P,Q",
      description = "Those to compare; elsewhere, a majority ensemble.")
  @Nullable String providers;

  @Option(
      names = "--model",
      paramLabel = "P",
      description = "A provider to be native's judge and critic, with the heuristic behind it.")
  @Nullable String model;

  @Option(names = "--tenant", paramLabel = "TENANT", description = "Whose decision it is.")
  @Nullable String tenant;

  @Option(names = "--execute", description = "Ask for the choice's capability to be run.")
  boolean execute;

  DecisionRequest<String> request(CommandContext context) throws IOException {
    if (provider != null && providers != null) {
      throw CommandException.badInput("give --provider or --providers, not both");
    }
    YamlNode defined = context.config().decisions();
    List<String> names = defined == null ? List.of() : List.copyOf(defined.entries().keySet());
    String chosen = name == null && choices == null && names.size() == 1 ? names.get(0) : name;
    if (chosen == null && choices == null && !names.isEmpty()) {
      throw CommandException.badInput(
          "give --choices, or --name with one of: " + String.join(", ", names));
    }
    DecisionRequest<String> request =
        (chosen == null ? DecisionRequest.of(OBJECTIVE) : DecisionRequest.named(chosen))
            .strategy(TypedWords.constant(Strategy.class, strategy))
            .execute(execute);
    if (objective != null) {
      request = request.objective(objective);
    }
    if (choices != null) {
      request = request.choices(TypedWords.split(choices));
    }
    if (risk != null) {
      request = request.risk(TypedWords.constant(Risk.class, risk));
    }
    return state == null ? request : request.state(read(state, context.terminal().in()));
  }

  /** The request with the one provider that the flags make. */
  DecisionRequest<String> judged(DecisionRequest<String> request) {
    return request.provider(
        providers != null ? ENSEMBLE : spelled(Objects.requireNonNullElse(provider, "native")));
  }

  List<String> compared() {
    String given =
        providers != null ? providers : Objects.requireNonNullElse(provider, "native,mock");
    return TypedWords.split(given).stream().map(RequestOptions::spelled).toList();
  }

  Decisions.Builder builder() {
    Decisions.Builder builder = Decisions.builder();
    Map<String, DecisionProvider> named = new LinkedHashMap<>();
    compared().forEach(one -> named.put(one, providerOf(one)));
    named.values().stream().filter(HttpProvider.class::isInstance).forEach(builder::provider);
    if (providers != null) {
      builder.provider(
          Providers.ensemble(ENSEMBLE, Providers.Vote.MAJORITY, List.copyOf(named.values())));
    }
    return model == null ? builder : builder.model(providerOf(spelled(model)));
  }

  /** A model's name keeps its letter case. */
  private static String spelled(String typed) {
    String[] parts = typed.strip().split(":", 2);
    return parts[0].toLowerCase(Locale.ROOT) + (parts.length == 1 ? "" : ":" + parts[1]);
  }

  private static DecisionProvider providerOf(String name) {
    String[] parts = name.split(":", 2);
    return switch (parts[0].matches("openai|gemini|jev") ? parts[0] : name) {
      case "openai" -> HttpProvider.openAi(model(parts, "OPENAI_MODEL")).named(name);
      case "gemini" -> HttpProvider.gemini(model(parts, "GEMINI_MODEL")).named(name);
      case "jev" -> HttpProvider.jev(parts.length == 1 ? "jev-latest" : parts[1]).named(name);
      case "native", "heuristic" -> Providers.heuristic();
      case "mock" ->
          Providers.local(
              name,
              question ->
                  DecisionProvider.Proposal.of(
                      question.choices().get(0),
                      MOCK_CONFIDENCE,
                      "The mock takes the first choice"));
      default ->
          throw CommandException.badInput(
              "unknown provider \""
                  + name
                  + "\"; use native, mock, openai:MODEL, gemini:MODEL or jev");
    };
  }

  private static String model(String[] parts, String variable) {
    String model = parts.length == 2 ? parts[1] : System.getenv(variable);
    if (model == null) {
      throw CommandException.badInput(
          "name the model, as in " + parts[0] + ":MODEL, or set " + variable);
    }
    return model;
  }

  private static Map<String, @Nullable Object> read(Path file, InputStream stdin)
      throws IOException {
    if (Files.isDirectory(file)) {
      throw CommandException.badInput(file + ": this is a folder; name a JSON file");
    }
    try (InputStream in = file.toString().equals("-") ? stdin : Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(DecisionDocuments.MAX_STATE_CHARS + 1);
      if (bytes.length > DecisionDocuments.MAX_STATE_CHARS) {
        throw CommandException.badInput(file + ": the state is over 4 MiB, which is the limit");
      }
      Map<String, @Nullable Object> state = Json.asObject(Json.parse(bytes));
      if (state == null) {
        throw CommandException.badInput(
            file + ": the state must be one JSON object, such as {\"errorRate\": 0.38}");
      }
      return state;
    } catch (JsonException e) {
      throw CommandException.badInput(
          "%s: the state cannot be read: %s".formatted(file, e.getMessage()));
    }
  }
}
