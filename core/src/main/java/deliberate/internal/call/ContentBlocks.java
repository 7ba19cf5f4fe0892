package deliberate.internal.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A result that is a list of typed blocks, as MCP's and Anthropic's are. */
public final class ContentBlocks {
  private static final Set<String> MEDIA = Set.of("image", "audio", "base64");
  private static final Set<String> LABELS = Set.of("type", "mimeType", "media_type", "blob");
  private static final Pattern TEXT_TYPE =
      Pattern.compile("(?i)text/.*|.*[/+](json|xml|yaml)\\b.*");

  private ContentBlocks() {}

  /** All the text in the blocks, such as a link's title. */
  public static List<String> texts(@Nullable Object blocks) {
    List<String> texts = new ArrayList<>();
    rewrite(
        blocks,
        text -> {
          texts.add(text);
          return text;
        });
    return texts;
  }

  /** A copy with its text changed. Images, audio and other bytes stay as they are. */
  public static @Nullable Object rewrite(@Nullable Object blocks, UnaryOperator<String> change) {
    if (blocks instanceof List<?> items) {
      List<@Nullable Object> copy = new ArrayList<>();
      items.forEach(item -> copy.add(rewrite(item, change)));
      return copy;
    }
    if (!(blocks instanceof Map<?, ?> block)) {
      return blocks instanceof String text ? change.apply(text) : blocks;
    }
    boolean isMedia = MEDIA.contains(String.valueOf(block.get("type")));
    Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
    block.forEach(
        (key, value) -> {
          boolean stays =
              value instanceof String && (LABELS.contains(key) || (isMedia && key.equals("data")));
          copy.put(key, stays ? value : rewrite(value, change));
        });
    if (block.get("blob") instanceof String blob
        && TEXT_TYPE.matcher(String.valueOf(block.get("mimeType"))).matches()) {
      copy.put("blob", rewriteEncoded(blob, change));
    }
    return copy;
  }

  private static String rewriteEncoded(String blob, UnaryOperator<String> change) {
    try {
      String text = new String(Base64.getMimeDecoder().decode(blob), UTF_8);
      String changed = change.apply(text);
      return changed.equals(text)
          ? blob
          : Base64.getEncoder().encodeToString(changed.getBytes(UTF_8));
    } catch (IllegalArgumentException notEncoded) {
      return change.apply(blob);
    }
  }

  /**
   * What conditions read of an MCP tool's result: its structured content, or else its text. Spring
   * AI, Koog and ADK each show the model those inside JSON of their own.
   */
  public static String dataOf(ToolResult result) {
    String text = result.main();
    if (result.data() != null
        || !(text.contains("\"text") || text.contains("\"structuredContent\""))) {
      return text;
    }
    Object json;
    try {
      json = Json.parse(text);
    } catch (JsonException plainText) {
      return text;
    }
    Object structured = Json.at(json, "structuredContent");
    if (structured != null) {
      return Json.write(structured);
    }
    if (Json.at(json, "text_output") instanceof List<?> parsed) {
      return joined(parsed);
    }
    return (json instanceof Map<?, ?> ? Json.at(json, "content") : json) instanceof List<?> blocks
            && !blocks.isEmpty()
            && blocks.stream().allMatch(ContentBlocks::isBlock)
        ? joined(blocks.stream().filter(block -> Json.at(block, "text") != null).toList())
        : text;
  }

  private static boolean isBlock(@Nullable Object item) {
    Set<String> keys =
        Set.of("type", "text", "data", "mimeType", "resource", "annotations", "_meta");
    return item instanceof Map<?, ?> block && keys.containsAll(block.keySet());
  }

  private static String joined(List<?> blocks) {
    return blocks.stream()
        .map(
            block ->
                isBlock(block) && Json.at(block, "text") instanceof String text
                    ? text
                    : Json.write(block))
        .collect(Collectors.joining("\n"));
  }
}
