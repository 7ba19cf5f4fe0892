package deliberate.internal.console.runs;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.html.Templates;
import deliberate.internal.index.RunFilter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Addresses of a filtered list that keep the filters in force.
 *
 * @param filters the names of the fields that are kept
 */
public record FilterLinks(ConsoleExchange exchange, String path, List<String> filters) {
  /** The field that says where an older page goes on. */
  public static final String BEFORE = "before";

  /** For the run list, from the list itself or from a page that one of its rows leads to. */
  public static FilterLinks toRuns(ConsoleExchange exchange) {
    return new FilterLinks(exchange, "/", RunFilter.FIELDS);
  }

  /** The first page. Takes names and values in turn; an empty value drops its field. */
  public String with(String... changes) {
    return path + query(changes);
  }

  /** The same filters and the same page, as a query that another address can carry. */
  public String carried() {
    return query(BEFORE, exchange.field(BEFORE));
  }

  public boolean isFiltered() {
    return !query().isEmpty();
  }

  private String query(String... changes) {
    Map<String, String> fields = new LinkedHashMap<>();
    filters.forEach(name -> fields.put(name, exchange.field(name)));
    for (int i = 0; i < changes.length; i += 2) {
      fields.put(changes[i], changes[i + 1]);
    }
    fields.values().removeIf(String::isEmpty);
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    fields.forEach((name, value) -> query.add(name + "=" + Templates.segment(value)));
    return query.toString();
  }
}
