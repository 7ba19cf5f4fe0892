package deliberate.decision;

import deliberate.internal.decision.Keywords;
import deliberate.internal.provider.ModelEndpoint;
import deliberate.internal.provider.ModelProtocol;
import deliberate.internal.provider.ModelServer;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A model behind an HTTP API. Immutable. By default a question has 30 seconds, which include two
 * retries on 408, 409, 429, 5xx or a lost connection.
 *
 * <pre>{@code
 * HttpProvider.openAi("llama3.2").at("http://localhost:11434/v1", null).named("ollama");
 * }</pre>
 */
public final class HttpProvider implements DecisionProvider {
  private final String name;
  private final ModelProtocol protocol;
  private final ModelEndpoint endpoint;
  private final ModelJudge.@Nullable Prices prices;

  private HttpProvider(
      String name,
      ModelProtocol protocol,
      ModelEndpoint endpoint,
      ModelJudge.@Nullable Prices prices) {
    this.name = name;
    this.protocol = protocol;
    this.endpoint = endpoint;
    this.prices = prices;
  }

  /** Chat completions, as OpenAI, Ollama, vLLM and llama.cpp serve them. */
  public static HttpProvider openAi(String model) {
    return of(ModelProtocol.OPENAI, model);
  }

  public static HttpProvider gemini(String model) {
    return of(ModelProtocol.GEMINI, model);
  }

  /** TypeSafe's System One API; its usual model is {@code jev-latest}. */
  public static HttpProvider jev(String model) {
    return of(ModelProtocol.JEV, model);
  }

  private static HttpProvider of(ModelProtocol protocol, String model) {
    ModelEndpoint endpoint = ModelJudge.translated(() -> protocol.endpoint(model, System.getenv()));
    return new HttpProvider(Keywords.word(protocol), protocol, endpoint, null);
  }

  public HttpProvider named(String name) {
    return new HttpProvider(name, protocol, endpoint, prices);
  }

  /** Uses this server and key in place of the environment's, whose key is never sent to it. */
  public HttpProvider at(String baseUrl, @Nullable String apiKey) {
    ModelServer server =
        ModelJudge.translated(
            () -> new ModelServer(protocol.base(baseUrl), apiKey, null, Map.of()));
    return with(
        new ModelEndpoint(server, endpoint.model(), endpoint.timeout(), endpoint.retries()));
  }

  /** Sets the time that one question may take, and how often it is retried within that. */
  public HttpProvider withLimits(Duration timeout, int retries) {
    if (timeout.isNegative() || timeout.isZero() || retries < 0 || retries > 10) {
      throw DecisionException.invalid("the timeout must be above zero, and retries from 0 to 10");
    }
    return with(new ModelEndpoint(endpoint.server(), endpoint.model(), timeout, retries));
  }

  /** Sets the prices that {@link DecisionResult.Cost#usd} goes by, in dollars a million tokens. */
  public HttpProvider withPrices(double input, double output) {
    if (!(input >= 0 && output >= 0 && Double.isFinite(input + output))) {
      throw DecisionException.invalid("a price must be a number, zero or more");
    }
    return new HttpProvider(name, protocol, endpoint, new ModelJudge.Prices(input, output));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Proposal propose(Question question) {
    return judge().propose(question);
  }

  @Override
  public Optional<Proposal> critique(Question question, Proposal proposal) {
    return judge().critique(question, proposal);
  }

  private HttpProvider with(ModelEndpoint changed) {
    return new HttpProvider(name, protocol, changed, prices);
  }

  private ModelJudge judge() {
    return new ModelJudge(name, prompt -> protocol.ask(endpoint, prompt), prices);
  }
}
