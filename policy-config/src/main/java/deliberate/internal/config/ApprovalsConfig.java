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
    @Nullable Webhook webhook) {

  /** Where approval events are posted. */
  public record Webhook(URI url, @Nullable String secret) {
    /** Leaves both out: a URL may hold a token. */
    @Override
    public String toString() {
      return "Webhook[hidden]";
    }
  }

  static ApprovalsConfig read(YamlNode section) {
    YamlNode approvals = section.withKeys("assignee", "wait", "expires", "cli", "webhook");
    Duration expires = approvals.get("expires").duration(Duration.ofHours(24));
    if (expires.isZero()) {
      approvals.get("expires").mustBe("a duration above zero, such as 24h");
    }
    return new ApprovalsConfig(
        approvals.get("assignee").text(),
        approvals.get("wait").duration(Duration.ZERO),
        expires,
        approvals.get("cli").flag(true),
        readWebhook(approvals.get("webhook")));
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

  private static @Nullable URI httpUrl(String url) {
    try {
      URI uri = new URI(url.strip());
      return uri.getHost() != null && url.strip().matches("(?i)https?://.*") ? uri : null;
    } catch (URISyntaxException e) {
      return null;
    }
  }

  /** For a test: no call waits, and nobody is told. */
  ApprovalsConfig isolated() {
    return new ApprovalsConfig(assignee, Duration.ZERO, expires, cli, null);
  }
}
