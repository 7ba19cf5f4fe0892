package deliberate.internal.cli.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.endpoint.HttpRefusal;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonMembers;
import deliberate.internal.notice.Notices;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a client sign in. A client accepts a server's protected resource metadata (RFC 9728) only if
 * it names the URL that the client calls, so the proxy serves the upstream's under its own address.
 */
final class OAuthDiscovery {
  private static final String WELL_KNOWN = "/.well-known/oauth-protected-resource";
  private static final String CHALLENGE = "WWW-Authenticate";
  private static final int MAX_METADATA_BYTES = 1 << 20;

  private static final String PATH = "/[\\w.~%!$&'()*+;=:@/?-]*";
  private static final Pattern METADATA_URL =
      Pattern.compile(
          "(?i)\\bresource_metadata\\s*=\\s*\"?https?://([^/\\s\",]+)(" + PATH + ")\"?");
  private static final Pattern AUTHORITY = Pattern.compile("[\\w.:\\[\\]-]+");

  private final Upstream upstream;
  private final Notices notices;

  /** Where the upstream last said that its metadata is. It is asked there, on its own host only. */
  private volatile @Nullable String announcedPath;

  OAuthDiscovery(Upstream upstream, Notices notices) {
    this.upstream = upstream;
    this.notices = notices;
  }

  static boolean isAskedFor(ProxyRequest request) {
    return request.exchange().getRequestMethod().equals("GET")
        && (path(request) + "/").startsWith(WELL_KNOWN + "/");
  }

  void serveMetadata(ProxyRequest request) throws IOException {
    String own = origin(request) + path(request).substring(WELL_KNOWN.length());
    JsonMembers metadata;
    try {
      metadata = fetchMetadata();
    } catch (IOException e) {
      request.badGateway(Upstream.describe(e));
      return;
    }
    if (metadata == null) {
      request.refuse(HttpRefusal.of(404, "not_found", "The upstream has no OAuth metadata"));
      return;
    }
    // The answer depends on the request's headers, so no cache may give it to another client.
    request.exchange().getResponseHeaders().set("Cache-Control", "no-store");
    String declared = String.valueOf(metadata.value("resource"));
    if ((declared + "/").matches("(?is)https?://" + Pattern.quote(host(request)) + "/.*")) {
      request.answer(200, metadata.text());
      return;
    }
    notices.warnOnce(
        "oauth resource",
        ("clients will ask for OAuth tokens for %s, but the upstream calls itself %s. If it refuses"
                + " those tokens, give it and its authorization server the proxy's URL as its"
                + " resource")
            .formatted(Json.write(own), Json.write(declared)));
    // A client would believe the signed copy, which names the upstream.
    String renamed = metadata.with("resource", Json.write(own));
    request.answer(200, JsonMembers.of(renamed).without("signed_metadata"));
  }

  /** If the upstream demands a token, points the client at the proxy's metadata. */
  void redirectChallenge(ProxyRequest request, Upstream.Answer answer) {
    List<String> challenges = new ArrayList<>();
    for (String challenge : answer.response().headers().allValues(CHALLENGE)) {
      Matcher url = METADATA_URL.matcher(challenge);
      boolean found = url.find();
      if (found) {
        announcedPath = url.group(2);
      }
      boolean namesProxy =
          found
              && url.group(1).equalsIgnoreCase(host(request))
              && url.group(2).startsWith(WELL_KNOWN);
      if (found && !namesProxy) {
        String path = path(request).equals("/") ? "" : path(request);
        String own = "resource_metadata=\"" + origin(request) + WELL_KNOWN + path + "\"";
        challenges.add(url.replaceFirst(Matcher.quoteReplacement(own)));
      } else {
        challenges.add(challenge);
      }
    }
    if (!challenges.isEmpty()) {
      request.exchange().getResponseHeaders().put(CHALLENGE, challenges);
    }
  }

  private @Nullable JsonMembers fetchMetadata() throws IOException {
    Stream<String> places = Stream.of(announcedPath, WELL_KNOWN + upstream.path(), WELL_KNOWN);
    for (String path : places.filter(Objects::nonNull).distinct().toList()) {
      try (Upstream.Answer answer = upstream.getOnSameHost(path)) {
        byte[] body = answer.response().body().readNBytes(MAX_METADATA_BYTES);
        JsonMembers metadata = JsonMembers.of(new String(body, UTF_8));
        if (answer.isSuccess() && metadata.fault() == null && metadata.has("resource")) {
          return metadata;
        }
      }
    }
    return null;
  }

  private static String path(ProxyRequest request) {
    return Objects.requireNonNullElse(request.exchange().getRequestURI().getRawPath(), "");
  }

  /** The proxy's address as the client knows it, perhaps through a gateway. */
  private static String origin(ProxyRequest request) {
    boolean secure = first(request, "X-Forwarded-Proto").equalsIgnoreCase("https");
    return (secure ? "https://" : "http://") + host(request);
  }

  private static String host(ProxyRequest request) {
    var local = request.exchange().getLocalAddress();
    return Stream.of(first(request, "X-Forwarded-Host"), first(request, "Host"))
        .filter(AUTHORITY.asMatchPredicate())
        .findFirst()
        .orElse(local.getHostString() + ":" + local.getPort());
  }

  private static String first(ProxyRequest request, String header) {
    return String.join(",", request.headers(header)).split(",", -1)[0].strip();
  }
}
