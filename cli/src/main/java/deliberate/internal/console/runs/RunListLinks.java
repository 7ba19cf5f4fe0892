package deliberate.internal.console.runs;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.html.Templates;
import deliberate.internal.index.RunFilter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** Addresses of the list that keep the filters in force. */
public record RunListLinks(ConsoleExchange exchange) {
  /** Takes names and values in turn; an empty value drops its field. */
  public String with(String... changes) {
    Map<String, String> fields = new LinkedHashMap<>();
    RunFilter.FIELDS.forEach(name -> fields.put(name, exchange.field(name)));
    for (int i = 0; i < changes.length; i += 2) {
      fields.put(changes[i], changes[i + 1]);
    }
    fields.values().removeIf(String::isEmpty);
    StringJoiner query = new StringJoiner("&", "/?", "").setEmptyValue("/");
    fields.forEach((name, value) -> query.add(name + "=" + Templates.segment(value)));
    return query.toString();
  }
}
