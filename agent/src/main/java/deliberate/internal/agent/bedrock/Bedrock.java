package deliberate.internal.agent.bedrock;

import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.SupportedVersions;
import java.util.List;
import java.util.Map;

/** Where the SDK is hooked. The application runs the tools, so no tool is hooked. */
public final class Bedrock {
  private static final String CLIENT =
      "software.amazon.awssdk.services.bedrockruntime.DefaultBedrockRuntime";
  private static final String MODEL = "(Lsoftware/amazon/awssdk/services/bedrockruntime/model/";

  public static final Framework FRAMEWORK =
      new Framework(
          "bedrock-converse",
          "deliberate.internal.agent.bedrock.hook",
          new SupportedVersions("software.amazon.awssdk:bedrockruntime", "2.36.3", "2.59.7"),
          Map.of(),
          List.of(
              observer(CLIENT + "Client", "converse", MODEL, "ConverseHook"),
              observer(CLIENT + "AsyncClient", "converse", MODEL, "ConverseHook"),
              observer(CLIENT + "AsyncClient", "converseStream", MODEL, "ConverseStreamHook"),
              observer(CLIENT + "Client", "invokeModel", MODEL, "InvokeModelHook"),
              observer(CLIENT + "AsyncClient", "invokeModel", MODEL, "InvokeModelHook"),
              observer(
                  CLIENT + "AsyncClient",
                  "invokeModelWithResponseStream",
                  MODEL,
                  "InvokeModelHook")));

  private Bedrock() {}
}
