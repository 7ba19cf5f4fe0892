package deliberate.internal.cli.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import deliberate.api.Principal;
import deliberate.internal.config.IdentityConfig;
import deliberate.internal.endpoint.HttpRefusal;
import deliberate.internal.endpoint.UnreadableRequestException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A client's HTTP request, and the answers that the proxy gives it itself. */
record ProxyRequest(HttpExchange exchange, IdentityConfig identity) {
  List<String> headers(String name) {
    List<String> values = exchange.getRequestHeaders().get(name);
    return values == null ? List.of() : values;
  }

  /** A header that we act on. Given twice, the upstream might act on the other. */
  @Nullable String header(String name) throws UnreadableRequestException {
    List<String> values = headers(name);
    if (values.size() > 1) {
      throw new UnreadableRequestException("it has the header " + name + " twice");
    }
    return values.isEmpty() || values.get(0).isBlank() ? null : values.get(0);
  }

  @Nullable Principal principal() throws UnreadableRequestException {
    String id = read(identity.id());
    String tenant = read(identity.tenant());
    return id == null && tenant == null ? null : new Principal(id, List.of(), tenant);
  }

  void refuse(HttpRefusal refusal) throws IOException {
    answer(refusal.status(), refusal.body());
  }

  void badGateway(String cause) throws IOException {
    refuse(HttpRefusal.of(502, "bad_gateway", cause));
  }

  void answer(int status, String json) throws IOException {
    byte[] body = json.getBytes(UTF_8);
    boolean bodiless = body.length == 0 || exchange.getRequestMethod().equals("HEAD");
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
    exchange.sendResponseHeaders(status, bodiless ? -1 : body.length);
    if (!bodiless) {
      exchange.getResponseBody().write(body);
    }
  }

  private @Nullable String read(IdentityConfig.@Nullable Source source)
      throws UnreadableRequestException {
    if (source == null || source.place() != IdentityConfig.Place.HEADER) {
      return null;
    }
    // The server gives one character for each byte.
    String bytes = header(source.name());
    try {
      return bytes == null ? null : UTF_8.newDecoder().decode(ISO_8859_1.encode(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new UnreadableRequestException("its header " + source.name() + " is not UTF-8");
    }
  }
}
