package deliberate.internal.agent.genai;

import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.SupportedVersions;
import java.util.List;
import java.util.Map;

/** Where the SDK is hooked. Its chats call the same methods as its models do. */
public final class GoogleGenAi {
  private static final String HOOKS = "deliberate.internal.agent.genai.hook";
  private static final SupportedVersions VERSIONS =
      new SupportedVersions("com.google.genai:google-genai", "1.28.0", "2.7.0");

  private static final String MODELS = "com.google.genai.Models";
  private static final String ASYNC_MODELS = "com.google.genai.AsyncModels";
  private static final String CHUNKS = "com.google.genai.ResponseStream$ResponseStreamIterator";
  private static final String CALLING = "com.google.genai.AfcUtil";
  private static final String CONTENTS = "(Ljava/lang/String;Ljava/util/List;";

  /** Every request for content. The application runs the tools, unless {@link #FUNCTIONS} does. */
  public static final Framework FRAMEWORK =
      new Framework(
          "google-genai",
          HOOKS,
          VERSIONS,
          Map.of(),
          List.of(
              observer(MODELS, "privateGenerateContent", CONTENTS, "GenerateContentHook"),
              observer(MODELS, "privateGenerateContentStream", CONTENTS, "GenerateContentHook"),
              observer(ASYNC_MODELS, "privateGenerateContent", CONTENTS, "GenerateContentHook"),
              observer(
                  ASYNC_MODELS, "privateGenerateContentStream", CONTENTS, "GenerateContentHook"),
              observer(CHUNKS, "next", "()", "GenerateContentHook$Chunk")));

  /** Automatic function calling, in which the SDK runs Java methods by itself. */
  public static final Framework FUNCTIONS =
      new Framework(
          "google-genai-functions",
          HOOKS,
          VERSIONS,
          Map.of("com.google.genai.types.AutomaticFunctionCallingConfig", CALLING),
          List.of(
              guard(
                  CALLING,
                  "getFunctionResponse",
                  "(Ljava/lang/reflect/Method;",
                  "FunctionCallHook"),
              observer(MODELS, "generateContent", CONTENTS, "FunctionLoopHook"),
              observer(ASYNC_MODELS, "generateContent", CONTENTS, "FunctionLoopHook"),
              observer(CALLING, "getFunctionMap", "(", "FunctionLoopHook$Functions"),
              observer(CALLING, "getFunctionResponseParts", "(", "FunctionLoopHook$Round"),
              observer(
                  ASYNC_MODELS, "privateGenerateContentLoopAsync", "(", "FunctionLoopHook$Round")));

  private GoogleGenAi() {}
}
