package deliberate.internal.agent.langchain4j.hook;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.mcp.McpClients;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks the tools that an MCP client is told of against their pins, on any transport. */
public record McpAnswerHook(AdapterServices services) implements Hook {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final TypeReference<Map<String, @Nullable Object>> OBJECT =
      new TypeReference<>() {};

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    ObjectNode message = hooked.find(ObjectNode.class);
    if (message == null) {
      return;
    }
    JsonNode result = message.path("result");
    if (result.has("tools") || result.has("serverInfo")) {
      var server = McpClients.serverOf(services, hooked.self());
      Object screened = services.pins().screen(server, JSON.convertValue(result, OBJECT));
      if (screened != null) {
        message.set("result", JSON.valueToTree(screened));
      }
    }
  }
}
