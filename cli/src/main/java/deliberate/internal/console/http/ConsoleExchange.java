package deliberate.internal.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import deliberate.internal.config.ConsoleConfig;
import deliberate.internal.html.Templates;
import gg.jte.Content;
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
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One request and its answer. */
public final class ConsoleExchange {
  static final String BEARER = "Bearer ";
  private static final long MAX_DISCARDED_BYTES = 256L << 20;

  private static final Pattern OWN_PATH = Pattern.compile("/(?!/)[\\w/.,~%?&=+:*#-]{0,2000}");

  private final HttpExchange http;
  private final Layout layout;
  private final Map<String, String> fields = new HashMap<>();
  private List<String> segments = List.of();
  private @Nullable Tab tab;
  private ConsoleConfig.@Nullable User user;
  private String csrf = "";
  private byte[] form = {};
  private boolean mayRead;
  private String address;
  private String source;
  private UnsentForm unsent = UnsentForm.NONE;
  private @Nullable RuntimeException identifyFailure;

  /** Puts a page inside what stands around them all. */
  public interface Layout {
    Content around(ConsoleExchange exchange, String title, Content body);
  }

  public ConsoleExchange(HttpExchange http, Layout layout) {
    this.http = http;
    this.layout = layout;
    String query = http.getRequestURI().getRawQuery();
    address = isChange() ? "" : rawPath() + (query == null ? "" : "?" + query);
    source = address;
  }

  /** A field of the query or, in a POST, of the form; stripped, and empty if it is absent. */
  public String field(String name) {
    return typed(name).strip();
  }

  /** The same, with the white space around it. */
  public String typed(String name) {
    return fields.getOrDefault(name, "");
  }

  /** Whether it was sent, even if blank. */
  public boolean hasField(String name) {
    return fields.containsKey(name);
  }

  public @Nullable String optionalField(String name) {
    return field(name).isEmpty() ? null : field(name);
  }

  /** A field that says where to go; null unless that is a page of this console. */
  public @Nullable String ownPath(String name) {
    return OWN_PATH.matcher(field(name)).matches() ? field(name) : null;
  }

  /** What this browser last failed to send, if that was the form in the element with this id. */
  public UnsentForm unsent(String id) {
    return unsent.id().equals(id) ? unsent : UnsentForm.NONE;
  }

  void restore(UnsentForm last) {
    unsent = last;
  }

  /** The path and query of the page; empty if it answers a POST. */
  public String address() {
    return address;
  }

  /** Answers on behalf of the page at another address. */
  public void standIn(String other) {
    address = other;
  }

  /** Where the page is read again, to update it or to come back to it. */
  public String source() {
    return source;
  }

  /** For a page whose own address would show other things later. */
  public void setSource(String lasting) {
    source = lasting;
  }

  /** The form of a POST, exactly as it was sent. */
  public byte[] body() {
    return form;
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

  /** The secret by which a form shows that it came from this console. */
  public String csrf() {
    return csrf;
  }

  public void page(String title, String template, Object view) throws IOException {
    page(200, title, template, view);
  }

  /** Answers with a template, whose parameters are this {@code exchange} and the {@code view}. */
  public void page(int status, String title, String template, Object view) throws IOException {
    if (begin(status, "text/html; charset=utf-8")) {
      Writer out = new BufferedWriter(new OutputStreamWriter(http.getResponseBody(), UTF_8));
      Content body = Templates.fill(template, Map.of("exchange", this, "view", view));
      Templates.write(layout.around(this, title, body), out);
      out.flush();
    }
  }

  public void send(String type, String text) throws IOException {
    send(type, new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  public void send(String type, InputStream content) throws IOException {
    if (begin(200, type + "; charset=utf-8")) {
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
    return address.isEmpty() || address.startsWith("/signin")
        ? "/signin"
        : "/signin?next=" + Templates.segment(address);
  }

  /** Every value of a header, joined; empty if it is absent. */
  public String header(String name) {
    List<String> values = http.getRequestHeaders().get(name);
    return values == null ? "" : String.join("; ", values);
  }

  /** Empty if it is absent. */
  public String cookie(String name) {
    for (String cookie : header("Cookie").split(";", -1)) {
      if (cookie.strip().startsWith(name + "=")) {
        return cookie.strip().substring(name.length() + 1);
      }
    }
    return "";
  }

  void addHeader(String name, String value) {
    http.getResponseHeaders().add(name, value);
  }

  public void setHeader(String name, String value) {
    http.getResponseHeaders().set(name, value);
  }

  public boolean isAnswered() {
    return http.getResponseCode() != -1;
  }

  public void readFields(int maxBytes) throws IOException {
    String encoded = Objects.requireNonNullElse(http.getRequestURI().getRawQuery(), "");
    if (isChange()) {
      form = http.getRequestBody().readNBytes(maxBytes + 1);
      if (form.length > maxBytes) {
        throw new ErrorPageException(
            413,
            "That is too long",
            "Nothing changed. This form may hold " + maxBytes / 1024 + " KiB. Shorten the text.");
      }
      encoded = new String(form, UTF_8);
    }
    for (String pair : encoded.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      fields.putIfAbsent(decode(parts[0]), parts.length < 2 ? "" : decode(parts[1]));
    }
  }

  /** A browser that is cut off while it sends shows a reset connection, and not the answer. */
  public void discardBody() throws IOException {
    byte[] buffer = new byte[64 * 1024];
    long left = MAX_DISCARDED_BYTES;
    for (int read = 0; read >= 0 && left > 0; read = http.getRequestBody().read(buffer)) {
      left -= read;
    }
  }

  public void routed(MatchResult path, @Nullable Tab tab) {
    segments =
        IntStream.rangeClosed(1, path.groupCount())
            .mapToObj(group -> decode(path.group(group).replace("+", "%2B")))
            .toList();
    this.tab = tab;
  }

  void identified(ConsoleConfig.@Nullable User user, String csrf, boolean mayRead) {
    this.user = user;
    this.csrf = csrf;
    this.mayRead = mayRead;
  }

  void couldNotIdentify(RuntimeException cause) {
    identifyFailure = cause;
  }

  /** Whether an outage hides who is signed in. */
  public boolean isUserUnknown() {
    return identifyFailure != null;
  }

  /** Whether a token came with the request itself, as a script sends it. */
  public boolean hasBearer() {
    return header("Authorization").regionMatches(true, 0, BEARER, 0, BEARER.length());
  }

  /** So that an outage is named, and not taken for being signed out. */
  void throwIfNotIdentifiable() {
    if (identifyFailure != null) {
      throw identifyFailure;
    }
  }

  public @Nullable Tab tab() {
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
