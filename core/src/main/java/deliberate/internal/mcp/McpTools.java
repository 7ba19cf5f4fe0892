package deliberate.internal.mcp;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.ContentBlocks;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.DeliberationPrompts;
import deliberate.internal.config.CaptureConfig;
import deliberate.internal.json.Json;
import deliberate.internal.mask.Masker;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads and writes the results of MCP's {@code tools/list} and {@code tools/call}, as JSON. */
public record McpTools(AdapterServices services) {
  /** A result as a {@code CallToolResult}. */
  public static Map<String, @Nullable Object> write(ToolResult result) {
    return result(result.text(), result.isError());
  }

  /** The same in place of a server's result, which keeps its parts if it is only masked. */
  public static Map<String, @Nullable Object> write(
      ToolResult replacement, Map<String, @Nullable Object> original) {
    Masker masker = replacement.masker();
    if (masker == null) {
      return write(replacement);
    }
    Map<String, @Nullable Object> copy = new LinkedHashMap<>(original);
    copy.computeIfPresent("content", (key, blocks) -> ContentBlocks.rewrite(blocks, masker::text));
    copy.computeIfPresent("structuredContent", (key, data) -> masker.json(data));
    copy.computeIfPresent("_meta", (key, notes) -> masker.json(notes));
    return copy;
  }

  /** The id of the task that this result of a call starts, if it starts one. */
  public static @Nullable String startedTask(Map<String, @Nullable Object> result) {
    Object task = "task".equals(result.get("resultType")) ? result : result.get("task");
    return Json.at(task, "taskId") instanceof String id ? id : null;
  }

  /** A copy of a {@code ListToolsResult} that asks for deliberation in the configured way. */
  public Map<String, @Nullable Object> offer(Map<String, @Nullable Object> page, boolean isFirst) {
    Capture capture = services.capture();
    if (!capture.asks() || !(page.get("tools") instanceof List<?> listed)) {
      return page;
    }
    boolean inline = capture.style() == CaptureConfig.Style.INLINE;
    List<@Nullable Object> tools = new ArrayList<>();
    if (!inline && isFirst) {
      tools.add(decisionTool());
    }
    for (Object item : listed) {
      Map<String, @Nullable Object> tool = Json.asObject(item);
      if (tool == null || !(tool.get("name") instanceof String name)) {
        tools.add(item);
      } else if (inline && capture.covers(name)) {
        Object schema = DeliberationPrompts.withProperty(Json.asObject(tool.get("inputSchema")));
        tools.add(with(tool, "inputSchema", schema));
      } else if (!capture.isOurTool(name)) {
        tools.add(item);
      }
    }
    return with(page, "tools", tools);
  }

  static Map<String, @Nullable Object> result(String text, boolean isError) {
    Object part = Json.object("type", "text", "text", text);
    return new LinkedHashMap<>(Json.object("content", List.of(part), "isError", isError));
  }

  private static Map<String, Object> decisionTool() {
    return Json.object(
        "name",
        Capture.TOOL,
        "description",
        DeliberationPrompts.TOOL_DESCRIPTION,
        "inputSchema",
        DeliberationPrompts.toolSchema(),
        // Hosts ask the user before each call of a tool that does not say this.
        "annotations",
        Map.of("readOnlyHint", true));
  }

  /** A server's {@code CallToolResult} as the gate sees it. */
  public static ToolResult read(Map<String, @Nullable Object> result) {
    if ("task".equals(result.get("resultType")) || result.get("task") != null) {
      return new ToolResult(
          Outcome.unknown("The server started a task, which is not followed"), List.of(), "a task");
    }
    String text = text(result.get("content"));
    Object structured = result.get("structuredContent");
    String data = structured == null ? "" : Json.write(structured);
    String summary = text.isEmpty() ? data : text;
    boolean failed = Boolean.TRUE.equals(result.get("isError"));
    List<String> texts = new ArrayList<>(ContentBlocks.texts(result.get("content")));
    if (structured != null) {
      texts.add(data);
    }
    if (result.get("_meta") != null) {
      texts.add(Json.write(result.get("_meta")));
    }
    return new ToolResult(
        failed ? Outcome.failure(summary) : Outcome.success(summary),
        texts,
        null,
        structured == null ? text : data,
        null);
  }

  private static String text(@Nullable Object content) {
    StringJoiner text = new StringJoiner("\n");
    for (Object item : content instanceof List<?> items ? items : List.of()) {
      if (item instanceof Map<?, ?> part) {
        Map<?, ?> holder = part.get("resource") instanceof Map<?, ?> embedded ? embedded : part;
        Object words = holder.containsKey("text") ? holder.get("text") : holder.get("uri");
        text.add(words instanceof String given ? given : "[" + part.get("type") + "]");
      }
    }
    return text.toString();
  }

  private static Map<String, @Nullable Object> with(
      Map<String, @Nullable Object> object, String key, Object value) {
    Map<String, @Nullable Object> copy = new LinkedHashMap<>(object);
    copy.put(key, value);
    return copy;
  }
}
