package deliberate.internal.agent.bedrock.hook;

import deliberate.internal.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.document.Document;

/** Converts between the SDK's documents and JSON values. */
final class DocumentJson {
  private DocumentJson() {}

  static @Nullable Object toJson(@Nullable Document document) {
    if (document == null || document.isNull()) {
      return null;
    }
    if (document.isMap()) {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      document.asMap().forEach((name, member) -> members.put(name, toJson(member)));
      return members;
    }
    if (document.isList()) {
      List<@Nullable Object> items = new ArrayList<>();
      document.asList().forEach(item -> items.add(toJson(item)));
      return items;
    }
    return document.isNumber() ? document.asNumber().bigDecimalValue() : document.unwrap();
  }

  static String toText(@Nullable Document document) {
    return Json.write(toJson(document));
  }

  static Document of(@Nullable Object json) {
    if (json instanceof Map<?, ?> object) {
      Map<String, Document> members = new LinkedHashMap<>();
      object.forEach((name, member) -> members.put(String.valueOf(name), of(member)));
      return Document.fromMap(members);
    }
    if (json instanceof List<?> items) {
      return Document.fromList(items.stream().map(DocumentJson::of).toList());
    }
    if (json instanceof Number number) {
      return Document.fromNumber(number.toString());
    }
    if (json instanceof Boolean flag) {
      return Document.fromBoolean(flag);
    }
    return json == null ? Document.fromNull() : Document.fromString(json.toString());
  }
}
