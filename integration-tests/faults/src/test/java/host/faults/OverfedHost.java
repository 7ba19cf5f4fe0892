package host.faults;

import deliberate.api.CallRefusedException;
import deliberate.api.Deliberate;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Sends arguments past each limit and returns large results, and prints what came of each. */
public final class OverfedHost {
  public static final class Archive {
    @Tool
    public String fetch() {
      return document();
    }
  }

  private OverfedHost() {}

  public static String document() {
    return "café ".repeat(1 << 20) + "the end";
  }

  public static void main(String[] args) {
    OpenAiChatModel model = OpenAiChatModel.builder().baseUrl(args[0]).build();
    AiServices.builder(Application.Assistant.class)
        .chatModel(model)
        .tools(new Archive())
        .build()
        .chat("document");

    Map<String, Supplier<Object>> arguments = new LinkedHashMap<>();
    arguments.put("long text", () -> "x".repeat(30 << 20));
    arguments.put("deep text", () -> "{\"a\":" + "[".repeat(1 << 20));
    arguments.put("dense text", () -> "{\"a\":[" + "{},".repeat(2_700_000) + "{}]}");
    arguments.put("long number", () -> "{\"amount\":" + "1".repeat(1 << 20) + "}");
    arguments.put("many values", () -> Collections.nCopies(50_000_000, 1));
    arguments.put("many characters", () -> Collections.nCopies(900_000, "y".repeat(1_000)));
    arguments.put("many bytes", () -> new byte[40 << 20]);
    arguments.put("many levels", OverfedHost::nested);
    arguments.forEach((name, value) -> call(name, "pay", value.get(), "paid"));
    for (String name : List.of("long text", "many values")) {
      call("held " + name, "wire", arguments.get(name).get(), "wired");
    }

    call("wide result", "get", "", "中".repeat(20 << 20));
    call("bytes result", "get", "", new byte[40 << 20]);
    call("list result", "get", "", Collections.nCopies(50_000_000, "y".repeat(100_000)));
    call("secret result", "get", "", "password=hunter2 ".repeat(3 << 20));
  }

  private static Object nested() {
    Object value = 1;
    for (int level = 0; level < 100_000; level++) {
      value = List.of(value);
    }
    return value;
  }

  @SuppressWarnings("ReferenceEquality")
  private static void call(String name, String tool, Object arguments, Object result) {
    ToolCall call =
        arguments instanceof String text
            ? ToolCall.of(tool, text)
            : ToolCall.of(tool, Map.of("a", arguments));
    try (Run run = Deliberate.startRun(name)) {
      System.out.println(
          name + ": " + (run.call(call, () -> result) == result ? "whole" : "changed"));
    } catch (CallRefusedException refused) {
      System.out.println(name + ": " + refused.refusal().kind() + " " + refused.getMessage());
    }
  }
}
