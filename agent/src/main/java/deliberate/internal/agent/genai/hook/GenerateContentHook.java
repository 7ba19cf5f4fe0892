package deliberate.internal.agent.genai.hook;

import com.google.genai.ResponseStream;
import com.google.genai.types.Candidate;
import com.google.genai.types.Content;
import com.google.genai.types.FunctionCallingConfig;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.GenerateContentResponse;
import com.google.genai.types.Tool;
import com.google.genai.types.ToolConfig;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.Frameworks;
import deliberate.internal.agent.loop.AnswerCalls;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.capture.Capture;
import deliberate.internal.run.CallScope;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One request for content and its answer: blocking or async, whole or streamed. */
public record GenerateContentHook(AdapterServices services) implements Hook {
  static final String SOURCE = "google-genai";

  /** By the iterator that a stream hands to every reader. */
  private static final WeakIdentityMap<Object, AnswerCalls> STREAMS = new WeakIdentityMap<>();

  /** A stream that continues another passes its chunks through both iterators. */
  private static final WeakIdentityMap<Content, Boolean> ANNOUNCED = new WeakIdentityMap<>();

  @Override
  @SuppressWarnings("unchecked")
  public void enter(HookedCall hooked) {
    var contents = (List<Content>) hooked.find(List.class);
    if (contents == null || Frameworks.MODEL_CALLERS.isHookedFramework("com.google.genai.")) {
      return;
    }
    GenerateContentConfig config = hooked.find(GenerateContentConfig.class);
    List<Tool> tools = GeminiDeclarations.tools(config);
    // A cached content may hold the declarations.
    boolean offersTools =
        !GeminiDeclarations.names(tools).isEmpty()
            || (config != null && config.cachedContent().isPresent());
    CallScope here = services.scopes().here(hooked.owner()).withModel(hooked.find(String.class));
    CallScope scope =
        GeminiContents.request(SOURCE, config, contents).tell(services, here, offersTools);
    if (config == null || !offersTools) {
      return;
    }
    Capture capture = services.capture();
    if (capture.asks() && !tools.isEmpty() && !streamsArguments(config)) {
      hooked.replace(
          config, config.toBuilder().tools(GeminiDeclarations.ask(tools, capture::covers)).build());
    }
    AnswerCalls calls = new AnswerCalls(services, SOURCE, scope);
    hooked.onReturn(
        answer ->
            answer instanceof CompletableFuture<?> pending
                ? pending.thenApply(later -> follow(later, calls))
                : follow(answer, calls));
  }

  /** A deliberation could not be taken out of arguments that come in pieces. */
  private static boolean streamsArguments(GenerateContentConfig config) {
    return config
        .toolConfig()
        .flatMap(ToolConfig::functionCallingConfig)
        .flatMap(FunctionCallingConfig::streamFunctionCallArguments)
        .orElse(false);
  }

  private @Nullable Object follow(@Nullable Object answer, AnswerCalls calls) {
    if (answer instanceof ResponseStream<?> stream) {
      STREAMS.put(stream.iterator(), calls);
    }
    return announce(answer, services.capture(), calls);
  }

  private static @Nullable Object announce(
      @Nullable Object answer, Capture capture, AnswerCalls calls) {
    if (!(answer instanceof GenerateContentResponse response) || response.candidates().isEmpty()) {
      return answer;
    }
    calls.setModel(response.modelVersion().orElse(null));
    List<Candidate> candidates = new ArrayList<>();
    for (Candidate candidate : response.candidates().get()) {
      Content content = candidate.content().orElse(null);
      if (content == null || ANNOUNCED.get(content) != null) {
        candidates.add(candidate);
      } else {
        Content clean = GeminiContents.announce(content, capture, calls);
        ANNOUNCED.put(clean, true);
        candidates.add(candidate.toBuilder().content(clean).build());
      }
    }
    return capture.asks() ? response.toBuilder().candidates(candidates).build() : response;
  }

  /** One chunk of a stream. */
  public record Chunk(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      AnswerCalls calls = STREAMS.get(hooked.self());
      if (calls != null) {
        hooked.onReturn(chunk -> announce(chunk, services.capture(), calls));
      }
    }
  }
}
