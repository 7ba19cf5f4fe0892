package host.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Answer;
import deliberate.api.ApprovalRequiredException;
import deliberate.api.Deliberate;
import deliberate.api.Registration;
import deliberate.api.Rule;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Uses LangChain4j, a configured method and its own copy of the API, and tidies up after itself.
 */
public final class Application {
  public interface Assistant {
    String chat(String message);
  }

  public record Parcel(String id, int grams) {}

  public static final class Tools {
    @Tool
    public String track(Parcel parcel) {
      return "on its way";
    }
  }

  private Application() {}

  public static void serve(String modelUrl, String name) throws Exception {
    OpenAiChatModel model =
        OpenAiChatModel.builder().baseUrl(modelUrl).httpClientBuilder(new ThreadlessHttp()).build();
    AiServices.builder(Assistant.class).chatModel(model).tools(new Tools()).build().chat(name);

    Till till = new Till();
    till.pay(name);
    Registration rule = Deliberate.addRule(Rule.deny("never", "No", call -> false));
    CompletableFuture<String> resumed = new CompletableFuture<>();
    Registration listener =
        Deliberate.approvals().onApproved("refund", (approval, args) -> resumed.complete(name));
    try (rule;
        listener;
        Run run = Deliberate.startRun(name).conversation(name)) {
      run.call(
          ToolCall.of("ship", Map.of("parcel", new Parcel(name, 3))),
          () -> CompletableFuture.completedFuture("sent"));
      try {
        run.call(ToolCall.of("refund", Map.of("id", name)), () -> "refunded");
      } catch (ApprovalRequiredException held) {
        String id = Deliberate.approvals().pending().get(0).id();
        Deliberate.approvals().answer(id, Answer.approve("reviewer"));
      }
      resumed.get();
    }
  }

  /** On Java 17 the JDK's newer client cannot be closed, and its thread would hold the loader. */
  private static final class ThreadlessHttp implements HttpClientBuilder, HttpClient {
    @Override
    public SuccessfulHttpResponse execute(HttpRequest request) {
      try {
        var connection = (HttpURLConnection) URI.create(request.url()).toURL().openConnection();
        connection.setRequestProperty("Connection", "close");
        connection.setDoOutput(true);
        connection.getOutputStream().write(request.body().getBytes(UTF_8));
        try (InputStream in = connection.getInputStream()) {
          String body = new String(in.readAllBytes(), UTF_8);
          return SuccessfulHttpResponse.builder().statusCode(200).body(body).build();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void execute(
        HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
      throw new UnsupportedOperationException("this application does not stream");
    }

    @Override
    public Duration connectTimeout() {
      return null;
    }

    @Override
    public HttpClientBuilder connectTimeout(Duration timeout) {
      return this;
    }

    @Override
    public Duration readTimeout() {
      return null;
    }

    @Override
    public HttpClientBuilder readTimeout(Duration timeout) {
      return this;
    }

    @Override
    public HttpClient build() {
      return this;
    }
  }
}
