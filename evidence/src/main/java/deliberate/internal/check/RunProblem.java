package deliberate.internal.check;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Something wrong with a run. An error fails it; a warning does not.
 *
 * @param line 0 if it concerns the whole file
 */
public record RunProblem(boolean error, long line, String message) {
  /** {@code run_1.jsonl:3: message} */
  public String in(String file) {
    return file + (line > 0 ? ":" + line : "") + ": " + message;
  }

  /** {@code line 3: message} */
  public String located() {
    return (line > 0 ? "line " + line + ": " : "") + message;
  }

  Map<String, Object> json() {
    Map<String, Object> json = new LinkedHashMap<>();
    if (line > 0) {
      json.put("line", line);
    }
    json.put("message", message);
    return json;
  }
}
