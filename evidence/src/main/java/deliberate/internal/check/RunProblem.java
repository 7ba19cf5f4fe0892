package deliberate.internal.check;

import deliberate.internal.text.JsonFields;

/**
 * Something wrong with a run.
 *
 * @param line 0 if it concerns the whole file
 */
public record RunProblem(long line, String message) {
  /** {@code run_1.jsonl:3: message} */
  public String in(String file) {
    return file + (line > 0 ? ":" + line : "") + ": " + message;
  }

  /** {@code line 3: message} */
  public String located() {
    return (line > 0 ? "line " + line + ": " : "") + message;
  }

  JsonFields json() {
    return new JsonFields().withOptional("line", line > 0 ? line : null).with("message", message);
  }
}
