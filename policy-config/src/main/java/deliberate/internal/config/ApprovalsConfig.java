package deliberate.internal.config;

import deliberate.internal.yaml.YamlNode;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The {@code approvals:} section. {@code waitFor} is its {@code wait}. */
public record ApprovalsConfig(
    @Nullable String assignee,
    Duration waitFor,
    Duration expires,
    boolean cli,
    @Nullable Webhook webhook,
    @Nullable SlackConfig slack,
    @Nullable String consoleUrl) {
  /** Where {@code serve} listens unless it is told otherwise. */
  public static final String LOCAL_CONSOLE = "http://127.0.0.1:3847";

  /** The address of an approval's page in the console. */
  public String link(String id) {
    return (consoleUrl == null ? LOCAL_CONSOLE : consoleUrl) + "/approvals/" + id;
  }

  /** Where approval events are posted. */
  public record Webhook(URI url, @Nullable String secret) {
    /** Leaves both out: a URL may hold a token. */
    @Override
    public String toString() {
      return "Webhook[hidden]";
    }
  }

  static ApprovalsConfig read(YamlNode section) {
    YamlNode approvals =
        section.withKeys("assignee", "wait", "expires", "cli", "webhook", "slack", "console_url");
    Duration expires = approvals.get("expires").duration(Duration.ofHours(24));
    if (expires.isZero()) {
      approvals.get("expires").mustBe("a duration above zero, such as 24h");
    }
    return new ApprovalsConfig(
        approvals.get("assignee").text(),
        approvals.get("wait").duration(Duration.ZERO),
        expires,
        approvals.get("cli").flag(true),
        readWebhook(approvals.get("webhook")),
        SlackConfig.read(approvals.get("slack")),
        baseUrl(approvals.get("console_url")));
  }

  static @Nullable Webhook readWebhook(YamlNode section) {
    if (section.entries().isEmpty()) {
      return null;
    }
    YamlNode webhook = section.withKeys("url", "secret");
    String url = webhook.require("url", "https://example.com/hook").text();
    String secret = webhook.get("secret").text();
    URI uri = url == null ? null : httpUrl(url);
    if (url != null && uri == null) {
      webhook.get("url").problem("\"url\" is not a web address; write http(s)://HOST/PATH");
    }
    return uri == null ? null : new Webhook(uri, secret);
  }

  /** An address that a path is added to, so it has no slash at the end. */
  static @Nullable String baseUrl(YamlNode key) {
    String text = key.text();
    URI uri = text == null ? null : httpUrl(text);
    if (uri != null && uri.getQuery() == null && uri.getFragment() == null) {
      return uri.toASCIIString().replaceFirst("/+$", "");
    }
    if (text != null) {
      key.problem(key.name() + " is not a web address with no query; write http(s)://HOST");
    }
    return null;
  }

  static @Nullable URI httpUrl(String url) {
    try {
      URI uri = new URI(url.strip());
      return uri.getHost() != null && url.strip().matches("(?i)https?://.*") ? uri : null;
    } catch (URISyntaxException e) {
      return null;
    }
  }

  /** For a test: no call waits, and nobody is told. */
  ApprovalsConfig isolated() {
    return new ApprovalsConfig(assignee, Duration.ZERO, expires, cli, null, null, consoleUrl);
  }
}
