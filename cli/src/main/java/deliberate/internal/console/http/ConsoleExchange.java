package deliberate.internal.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import deliberate.internal.config.ConsoleConfig;
import deliberate.internal.replay.Html;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One request and its answer. */
public final class ConsoleExchange {
  private static final int MAX_FORM_BYTES = 64 * 1024;

  private final HttpExchange http;
  private final Layout layout;
  private final Map<String, String> fields = new HashMap<>();
  private List<String> segments = List.of();
  private PageGroup.@Nullable Tab tab;
  private ConsoleConfig.@Nullable User user;
  private String csrf = "";
  private boolean mayRead;

  /** What goes inside a page's layout. */
  public interface Body {
    void write(Html html) throws IOException;
  }

  /** Writes what stands around every page. */
  public interface Layout {
    void write(ConsoleExchange exchange, Html html, String title, Body body) throws IOException;
  }

  public ConsoleExchange(HttpExchange http, Layout layout) {
    this.http = http;
    this.layout = layout;
  }

  /** A field of the query or, in a POST, of the form; stripped, and empty if it is absent. */
  public String field(String name) {
    return fields.getOrDefault(name, "").strip();
  }

  public @Nullable String optionalField(String name) {
    return field(name).isEmpty() ? null : field(name);
  }

  /** A group of the route's path, decoded, counting from 0. */
  public String segment(int index) {
    return segments.get(index);
  }

  public ConsoleConfig.@Nullable User user() {
    return user;
  }

  /** The user of a route that needs one. */
  public ConsoleConfig.User signedIn() {
    return Objects.requireNonNull(user);
  }

  public boolean isApprover() {
    return user != null && user.role() == ConsoleConfig.Role.APPROVER;
  }

  /** Opens a form that posts to {@code action}, with the secret that shows it came from here. */
  public void beginForm(Html html, String action, String classes) throws IOException {
    html.add(
        "<form method=\"post\" action=\"{}\" class=\"{}\">"
            + "<input type=\"hidden\" name=\"csrf\" value=\"{}\">",
        action,
        classes,
        csrf);
  }

  /** Says, in place of a form, what it takes to do something such as "answer". */
  public void explainNoForm(Html html, String verb) throws IOException {
    if (user == null) {
      html.add("<p class=\"note\"><a href=\"{}\">Sign in</a> to {}.</p>", signInPath(), verb);
    } else {
      html.add("<p class=\"note\">You are a viewer. Only an approver can {}.</p>", verb);
    }
  }

  public void page(String title, Body body) throws IOException {
    page(200, title, body);
  }

  public void page(int status, String title, Body body) throws IOException {
    if (begin(status, "text/html; charset=utf-8")) {
      Writer out = new BufferedWriter(new OutputStreamWriter(http.getResponseBody(), UTF_8));
      layout.write(this, new Html(out), title, body);
      out.flush();
    }
  }

  public void send(String type, String text) throws IOException {
    send(200, type, new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  public void send(int status, String type, InputStream content) throws IOException {
    if (begin(status, type + "; charset=utf-8")) {
      content.transferTo(http.getResponseBody());
    }
  }

  public void redirect(String path) throws IOException {
    setHeader("Location", path);
    http.sendResponseHeaders(303, -1);
  }

  public boolean isChange() {
    return !http.getRequestMethod().equals("GET") && !isHead();
  }

  public String method() {
    return isHead() ? "GET" : http.getRequestMethod();
  }

  /** The address at the other end of the connection. */
  String peer() {
    return http.getRemoteAddress().getAddress().getHostAddress();
  }

  public String rawPath() {
    return Objects.requireNonNullElse(http.getRequestURI().getRawPath(), "");
  }

  /** The sign-in page, which leads back here. */
  public String signInPath() {
    String query = http.getRequestURI().getRawQuery();
    return isChange() || rawPath().equals("/signin")
        ? "/signin"
        : "/signin?next=" + Html.segment(rawPath() + (query == null ? "" : "?" + query));
  }

  /** Every value of a header, joined; empty if it is absent. */
  String header(String name) {
    List<String> values = http.getRequestHeaders().get(name);
    return values == null ? "" : String.join("; ", values);
  }

  public void setHeader(String name, String value) {
    http.getResponseHeaders().set(name, value);
  }

  public boolean isAnswered() {
    return http.getResponseCode() != -1;
  }

  public void readFields() throws IOException {
    String encoded = Objects.requireNonNullElse(http.getRequestURI().getRawQuery(), "");
    if (isChange()) {
      byte[] form = http.getRequestBody().readNBytes(MAX_FORM_BYTES + 1);
      if (form.length > MAX_FORM_BYTES) {
        throw new ErrorPageException(
            413, "That is too long", "A form may hold 64 KiB. Shorten the text.");
      }
      encoded = new String(form, UTF_8);
    }
    for (String pair : encoded.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      fields.putIfAbsent(decode(parts[0]), parts.length < 2 ? "" : decode(parts[1]));
    }
  }

  public void routed(List<String> rawSegments, PageGroup.@Nullable Tab tab) {
    segments = rawSegments.stream().map(raw -> decode(raw.replace("+", "%2B"))).toList();
    this.tab = tab;
  }

  void identified(ConsoleConfig.@Nullable User user, String csrf, boolean mayRead) {
    this.user = user;
    this.csrf = csrf;
    this.mayRead = mayRead;
  }

  public PageGroup.@Nullable Tab tab() {
    return tab;
  }

  public boolean mayRead() {
    return mayRead;
  }

  /** Sends the headers, and says whether a body follows. */
  private boolean begin(int status, String type) throws IOException {
    setHeader("Content-Type", type);
    http.sendResponseHeaders(status, isHead() ? -1 : 0);
    return !isHead();
  }

  private boolean isHead() {
    return http.getRequestMethod().equals("HEAD");
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw new ErrorPageException(
          400, "The request is malformed", "A % needs two hex digits after it.");
    }
  }
}
