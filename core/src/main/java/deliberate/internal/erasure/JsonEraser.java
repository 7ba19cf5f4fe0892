package deliberate.internal.erasure;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * One pass over valid JSON that copies each token unless it holds the value. Writing a parsed tree
 * back could respell numbers and escapes, and an erasure must change nothing else.
 */
final class JsonEraser {
  private enum Field {
    KEPT,
    TEXT,
    DATA
  }

  private final ErasedValue value;
  private final String json;
  private final JsonShape shape;
  private final StringBuilder out = new StringBuilder();
  private int at;

  JsonEraser(ErasedValue value, String json, JsonShape shape) {
    this.value = value;
    this.json = json;
    this.shape = shape;
  }

  String rewrite() {
    value("", kindOf("", Field.TEXT));
    return out.append(json, at, json.length()).toString();
  }

  private Field kindOf(String path, Field around) {
    if (around != Field.TEXT) {
      return around;
    }
    return shape.kept().contains(path)
        ? Field.KEPT
        : shape.data().contains(path) ? Field.DATA : Field.TEXT;
  }

  private void value(String path, Field kind) {
    char first = next();
    if (first == '{') {
      object(path, kind);
    } else if (first == '[') {
      copy();
      while (next() != ']') {
        value(path, kind);
      }
      copy();
    } else if (first == '"') {
      String token = string();
      out.append(kind == Field.KEPT ? token : erased(token, path));
    } else {
      int start = at;
      while (at < json.length() && ",]} \t\r\n".indexOf(json.charAt(at)) < 0) {
        at++;
      }
      String token = json.substring(start, at);
      boolean goes = kind == Field.DATA && !Character.isLetter(first) && value.isIn(token);
      out.append(goes ? Json.write(value.erasedFrom(token)) : token);
    }
  }

  private void object(String path, Field kind) {
    Set<String> names = new HashSet<>();
    copy();
    while (next() != '}') {
      String token = string();
      String name = decode(token);
      String left = kind == Field.DATA ? value.erasedFrom(name) : name;
      // Two names may differ only in the value's letter case, and must not become one.
      String unique = left;
      for (int number = names.size(); !names.add(unique); number++) {
        unique = left + " " + number;
      }
      out.append(unique.equals(name) ? token : Json.write(unique));
      String inner = kind != Field.TEXT || path.isEmpty() ? name : path + "." + name;
      value(kind == Field.TEXT ? inner : "", kindOf(inner, kind));
    }
    copy();
  }

  private String erased(String token, String path) {
    String text = decode(token);
    String start = shape.keptStarts().getOrDefault(path, "");
    int kept = text.startsWith(start) ? start.length() : 0;
    // The store keeps arguments as JSON within a string, and that must stay JSON.
    String left =
        !path.isEmpty() && shape.data().contains(path) && isObject(text)
            ? value.erasedFrom(text, JsonShape.DATA)
            : text.substring(0, kept) + value.erasedFromExcerpt(text.substring(kept));
    return left.equals(text) ? token : Json.write(left);
  }

  /** Copies what stands between tokens, and returns the first character of the next. */
  private char next() {
    while (",: \t\r\n".indexOf(json.charAt(at)) >= 0) {
      copy();
    }
    return json.charAt(at);
  }

  private void copy() {
    out.append(json.charAt(at++));
  }

  private String string() {
    int start = at++;
    while (json.charAt(at) != '"') {
      at += json.charAt(at) == '\\' ? 2 : 1;
    }
    return json.substring(start, ++at);
  }

  private static boolean isObject(String text) {
    try {
      return Json.parse(text) instanceof Map;
    } catch (JsonException plainText) {
      return false;
    }
  }

  private static String decode(String token) {
    try {
      return token.indexOf('\\') < 0
          ? token.substring(1, token.length() - 1)
          : String.valueOf(Json.parse(token));
    } catch (JsonException e) {
      throw new IllegalArgumentException("only valid JSON can be rewritten", e);
    }
  }
}
