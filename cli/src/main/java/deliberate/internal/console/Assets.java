package deliberate.internal.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.console.http.PageGroup;
import deliberate.internal.console.http.Route;
import deliberate.internal.html.StyleSheet;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;

/** The style sheet, which extends the replay page's, the script and the icon. */
final class Assets implements PageGroup {
  private static final List<Route> ROUTES =
      List.of(
          asset("console.css", "text/css", StyleSheet.TEXT),
          asset("console.js", "text/javascript", ""),
          asset("icon.svg", "image/svg+xml", ""));

  @Override
  public List<Route> routes() {
    return ROUTES;
  }

  private static Route asset(String name, String type, String start) {
    return Route.get("/assets/" + name, exchange -> exchange.send(type, start + read(name)))
        .openTo(Route.Access.ANYONE);
  }

  private static String read(String name) throws IOException {
    try (InputStream in = Assets.class.getResourceAsStream("/deliberate/console/" + name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
    }
  }
}
