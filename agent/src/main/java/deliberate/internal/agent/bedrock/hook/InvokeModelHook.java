package deliberate.internal.agent.bedrock.hook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.loop.UnreadRequests;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import java.util.regex.Pattern;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.SdkRequest;

/** InvokeModel carries each provider's own format, which we do not read. Says so, if it matters. */
public record InvokeModelHook(AdapterServices services) implements Hook {
  private static final Pattern OFFERS_TOOLS = Pattern.compile("\"tools\"\\s*:\\s*\\[\\s*\\{");
  private static final String FINDING =
      "Bedrock's InvokeModel is not hooked, so the tools that its model calls may run UNGUARDED and unrecorded. Use Converse instead";

  @Override
  public void enter(HookedCall hooked) {
    SdkBytes body =
        hooked.get(SdkRequest.class).getValueForField("body", SdkBytes.class).orElse(null);
    if (body != null
        && OFFERS_TOOLS.matcher(new String(body.asByteArrayUnsafe(), ISO_8859_1)).find()
        && !ConverseRequests.isSeenAbove()) {
      UnreadRequests.report(services, FINDING);
    }
  }
}
