package deliberate.internal.cli.proxy;

import deliberate.internal.endpoint.UnreadableRequestException;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonMembers;
import deliberate.internal.text.JsonFields;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JSON-RPC that a proxy writes itself. Ids are JSON text. */
final class JsonRpc {
  private static final int PARSE_ERROR = -32700;
  private static final int INVALID_REQUEST = -32600;
  static final int INTERNAL_ERROR = -32603;
  private static final int HEADER_MISMATCH = -32020;
  private static final String NOT_PASSED = "Deliberate did not pass this on: ";

  private JsonRpc() {}

  /** The id under this key, spelled one way, since a server may answer 1.0 with 1. */
  static @Nullable String id(JsonMembers object, String key) {
    Object id = object.value(key);
    if (id instanceof BigDecimal number) {
      try {
        return Json.write(number.longValueExact());
      } catch (ArithmeticException notWhole) {
        return Json.write(number);
      }
    }
    return id instanceof String || id instanceof Long ? Json.write(id) : null;
  }

  static String result(String id, Map<String, @Nullable Object> result) {
    // Required since the 2026-07-28 revision; earlier ones allow keys that they do not know.
    return response(id, "result", new JsonFields().withAll(result).with("resultType", "complete"));
  }

  static String failure(String id, String message) {
    return error(id, INTERNAL_ERROR, message);
  }

  static String headerMismatch(@Nullable String id, String header) {
    String cause = "its header " + header + " differs from its body";
    return error(String.valueOf(id), HEADER_MISMATCH, NOT_PASSED + cause);
  }

  /** Answers each request that can be made out in a message that was not passed on. */
  static String rejection(JsonMembers message, UnreadableRequestException cause) {
    int code = message.fault() == null ? INVALID_REQUEST : PARSE_ERROR;
    String text = NOT_PASSED + cause.getMessage();
    Stream<JsonMembers> messages =
        message.isArray() ? message.values().stream().map(JsonMembers::of) : Stream.of(message);
    List<String> errors =
        messages
            // A response's id belongs to the server's own numbering.
            .map(one -> one.has("method") ? id(one, "id") : null)
            .filter(Objects::nonNull)
            .map(id -> error(id, code, text))
            .toList();
    if (errors.isEmpty()) {
      return error("null", code, text);
    }
    return message.isArray() ? "[" + String.join(",", errors) + "]" : errors.get(0);
  }

  static String error(String id, int code, String message) {
    return response(id, "error", Map.of("code", code, "message", message));
  }

  private static String response(String id, String kind, Object value) {
    return "{\"jsonrpc\":\"2.0\",\"id\":" + id + ",\"" + kind + "\":" + Json.write(value) + "}";
  }
}
