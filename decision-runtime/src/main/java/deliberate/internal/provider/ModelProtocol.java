package deliberate.internal.provider;

import static deliberate.internal.json.Json.at;
import static deliberate.internal.provider.ModelAnswer.tokens;

import deliberate.internal.decision.Keywords;
import deliberate.internal.json.Json;
import deliberate.internal.provider.ModelException.Kind;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The APIs that models are served by. */
public enum ModelProtocol {
  OPENAI("https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY", null),
  GEMINI(
      "https://generativelanguage.googleapis.com",
      "GOOGLE_GEMINI_BASE_URL",
      "GEMINI_API_KEY",
      "GOOGLE_API_KEY"),
  JEV("https://api.typesafe.ai", "TYPESAFE_BASE_URL", "TYPESAFE_API_KEY", null);

  private static final String QUESTION = "decision";

  private final String service;
  private final String urlVariable;
  private final String keyVariable;
  private final @Nullable String preferredKeyVariable;

  /** The variables are those that the maker's own client reads. */
  ModelProtocol(
      String service,
      String urlVariable,
      String keyVariable,
      @Nullable String preferredKeyVariable) {
    this.service = service;
    this.urlVariable = urlVariable;
    this.keyVariable = keyVariable;
    this.preferredKeyVariable = preferredKeyVariable;
  }

  /** Where the environment says that this model is. Only the public service must have a key. */
  public ModelEndpoint endpoint(String model, Map<String, String> environment) {
    if (model.isBlank()) {
      throw new ModelException(
          Kind.VALIDATION, "provider " + Keywords.word(this) + " needs a model's name");
    }
    Map<String, String> set = new HashMap<>(environment);
    set.replaceAll((name, value) -> value.strip());
    set.values().removeIf(String::isEmpty);
    String key = set.getOrDefault(preferredKeyVariable, set.get(keyVariable));
    Map<String, String> headers = new HashMap<>();
    if (this == OPENAI) {
      headers.put("OpenAI-Organization", set.get("OPENAI_ORG_ID"));
      headers.put("OpenAI-Project", set.get("OPENAI_PROJECT_ID"));
      headers.values().removeIf(Objects::isNull);
    }
    URI base = base(set.getOrDefault(urlVariable, service));
    String unsetKey = key == null && !set.containsKey(urlVariable) ? keyVariable : null;
    ModelServer server = new ModelServer(base, key, unsetKey, Map.copyOf(headers));
    return new ModelEndpoint(server, model, Duration.ofSeconds(30), 2);
  }

  /**
   * OpenAI's base URL has its version. The others' clients add one, and so do we if it has none.
   */
  public URI base(String url) {
    URI base = ModelServer.base(url);
    return this == OPENAI || base.getPath().matches(".*/v\\d\\w*")
        ? base
        : URI.create(base + "/v1");
  }

  public ModelAnswer ask(ModelEndpoint endpoint, JudgePrompt prompt) {
    return switch (this) {
      case OPENAI -> openAi(endpoint, prompt);
      case GEMINI -> gemini(endpoint, prompt);
      case JEV -> jev(endpoint, prompt);
    };
  }

  private static ModelAnswer openAi(ModelEndpoint endpoint, JudgePrompt prompt) {
    Object format = Map.of("name", QUESTION, "strict", true, "schema", prompt.schema());
    Object body =
        Map.of(
            "model", endpoint.model(),
            "messages",
                List.of(
                    Map.of("role", "system", "content", prompt.system()),
                    Map.of("role", "user", "content", prompt.user())),
            "response_format", Map.of("type", "json_schema", "json_schema", format));
    Object reply = endpoint.post("/chat/completions", "Authorization", "Bearer ", body);
    Object finish = at(reply, "choices", 0, "finish_reason");
    Object refusal = at(reply, "choices", 0, "message", "refusal");
    if (!(at(reply, "choices", 0, "message", "content") instanceof String text)
        || "length".equals(finish)
        || "content_filter".equals(finish)) {
      throw noAnswer(refusal != null ? refusal : finish);
    }
    return JudgePrompt.read(
        text, at(reply, "usage", "prompt_tokens"), at(reply, "usage", "completion_tokens"));
  }

  private static ModelAnswer gemini(ModelEndpoint endpoint, JudgePrompt prompt) {
    Object body =
        Map.of(
            "systemInstruction", Map.of("parts", List.of(Map.of("text", prompt.system()))),
            "contents",
                List.of(Map.of("role", "user", "parts", List.of(Map.of("text", prompt.user())))),
            "generationConfig",
                Map.of(
                    "responseMimeType", "application/json", "responseJsonSchema", prompt.schema()));
    String collection = endpoint.model().startsWith("tunedModels/") ? "/tunedModels/" : "/models/";
    String name = endpoint.model().replaceFirst("^(models|tunedModels)/", "");
    String path = collection + URLEncoder.encode(name, StandardCharsets.UTF_8) + ":generateContent";
    Object reply = endpoint.post(path, "x-goog-api-key", "", body);
    Object finish = at(reply, "candidates", 0, "finishReason");
    if (!(at(reply, "candidates", 0, "content", "parts") instanceof List<?> parts)
        || (finish != null && !finish.equals("STOP"))) {
      throw noAnswer(finish != null ? finish : at(reply, "promptFeedback", "blockReason"));
    }
    StringBuilder text = new StringBuilder();
    for (Object part : parts) {
      if (at(part, "text") instanceof String piece && !Boolean.TRUE.equals(at(part, "thought"))) {
        text.append(piece);
      }
    }
    Object usage = at(reply, "usageMetadata");
    // Thinking is billed as output.
    long output =
        tokens(at(usage, "candidatesTokenCount")) + tokens(at(usage, "thoughtsTokenCount"));
    return JudgePrompt.read(text.toString(), at(usage, "promptTokenCount"), output);
  }

  private static ModelAnswer jev(ModelEndpoint endpoint, JudgePrompt prompt) {
    Map<String, String> criteria = new LinkedHashMap<>();
    prompt.choices().forEach(choice -> criteria.put(choice, "The right choice is " + choice));
    Object question = Map.of("type", "choice", "instructions", prompt.task(), "criteria", criteria);
    Object body =
        Map.of(
            "model", endpoint.model(),
            "state", prompt.data(),
            "questions", Map.of(QUESTION, question));
    Object reply = endpoint.post("/systemone", "Authorization", "Bearer ", body);
    Object answer = at(reply, "answers", QUESTION);
    if (answer == null) {
      throw noAnswer(null);
    }
    Map<String, Double> scores = new HashMap<>();
    Map<String, @Nullable Object> given = Json.asObject(at(answer, "probabilities"));
    if (given != null) {
      given.forEach((choice, p) -> scores.put(choice, JudgePrompt.number("probability", p)));
    }
    return new ModelAnswer(
        JudgePrompt.choice(at(answer, "choice")),
        JudgePrompt.number("confidence", at(answer, "confidence")),
        "",
        scores,
        tokens(at(reply, "usage", "input_tokens")),
        tokens(at(reply, "usage", "output_tokens")));
  }

  private static ModelException noAnswer(@Nullable Object why) {
    String cause = why == null ? "" : ": " + ClippedText.of(why.toString(), 200);
    return new ModelException(Kind.PROVIDER, "the model gave no whole answer" + cause);
  }
}
