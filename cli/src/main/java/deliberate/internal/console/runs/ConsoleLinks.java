package deliberate.internal.console.runs;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.html.Templates;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.replay.ReplayLinks;
import org.jspecify.annotations.Nullable;

/**
 * The console's addresses for a run and its conversation.
 *
 * @param query the run list's filters, which each address carries; or empty
 */
public record ConsoleLinks(String query) implements ReplayLinks {
  public static final ConsoleLinks PLAIN = new ConsoleLinks("");

  public static ConsoleLinks keepingFilters(ConsoleExchange exchange) {
    return new ConsoleLinks(FilterLinks.toRuns(exchange).carried());
  }

  public String allRuns() {
    return "/" + query;
  }

  @Override
  public String run(String name) {
    return "/replay/" + Templates.segment(name) + query;
  }

  public String exactBytes(String name) {
    return "/raw/" + Templates.segment(name);
  }

  /** The page of numbered lines that holds this one. */
  public String lines(String name, long line) {
    return "/lines/" + Templates.segment(name) + with("line", Long.toString(line));
  }

  @Override
  public String rawLine(String name, long line) {
    return lines(name, line) + "#line-" + line;
  }

  /** The id is in the query, since a browser would resolve a segment such as "..". */
  @Override
  public String conversation(String name, @Nullable String id) {
    return "/conversation" + (id == null || id.isBlank() ? with("run", name) : with("id", id));
  }

  @Override
  public @Nullable String decision(ParsedRecord fork) {
    if (!fork.has(RecordField.DECISION)) {
      return null;
    }
    boolean isOwn =
        fork.is(RecordField.TYPE, "recorded") && !fork.is(RecordField.SUMMARY, "overridden");
    String id = fork.text(isOwn ? RecordField.DECISION_ID : RecordField.PARENT, "");
    String tenant = fork.text(RecordField.TENANT);
    return "/decisions/"
        + Templates.segment(id)
        + (tenant == null ? "" : "?tenant=" + Templates.segment(tenant));
  }

  private String with(String field, String value) {
    return (query.isEmpty() ? "?" : query + "&") + field + "=" + Templates.segment(value);
  }
}
