package deliberate.internal.config;

import com.google.re2j.Pattern;
import deliberate.internal.tool.ToolNames;
import deliberate.internal.tool.ToolTraits;
import deliberate.internal.tool.ToolsConfig;
import deliberate.internal.yaml.UserPatterns;
import deliberate.internal.yaml.YamlNode;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads each section of the config but {@code policy}. */
final class SectionReader {
  private static final String JAVA_NAME =
      "\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*";
  private static final String CLASS_NAME =
      "\\p{javaJavaIdentifierStart}[.\\p{javaJavaIdentifierPart}]*";

  private SectionReader() {}

  static Map<String, String> labels(YamlNode section) {
    Map<String, String> labels = new LinkedHashMap<>();
    for (Map.Entry<String, YamlNode> label : section.entries().entrySet()) {
      String value = label.getValue().anyText();
      if (value != null) {
        labels.put(label.getKey(), value);
      }
    }
    return Collections.unmodifiableMap(labels);
  }

  static IdentityConfig identity(YamlNode section) {
    YamlNode identity = section.withKeys("id", "tenant");
    return new IdentityConfig(source(identity.get("id")), source(identity.get("tenant")));
  }

  private static IdentityConfig.@Nullable Source source(YamlNode node) {
    String text = matching(node, "(?i)(mdc|header)\\.\\S+", "mdc.KEY or header.NAME");
    if (text == null) {
      return null;
    }
    int dot = text.indexOf('.');
    return new IdentityConfig.Source(
        IdentityConfig.Place.valueOf(text.substring(0, dot).toUpperCase(Locale.ROOT)),
        text.substring(dot + 1));
  }

  static CaptureConfig capture(YamlNode section) {
    YamlNode capture = section.withKeys("mode", "style", "tools");
    return new CaptureConfig(
        capture.get("mode").keyword(CaptureConfig.Mode.PASSIVE),
        capture.get("style").keyword(CaptureConfig.Style.INLINE),
        capture.get("tools").toolNames());
  }

  static List<MethodEntry> methods(YamlNode section) {
    List<MethodEntry> methods = new ArrayList<>();
    for (YamlNode item : section.items()) {
      YamlNode entry = item.withKeys("class", "annotation", "method", "name", "parameters");
      if (!entry.get("annotation").isPresent()) {
        entry.require("class", "shop.Bank");
        entry.require("method", "transfer");
      }
      List<String> parameters = entry.get("parameters").texts();
      if (Set.copyOf(parameters).size() < parameters.size()) {
        entry.get("parameters").problem("two parameters have one name; rename one");
      }
      methods.add(
          new MethodEntry(
              matching(entry.get("class"), CLASS_NAME, "a full class name, such as shop.Bank"),
              matching(
                  entry.get("annotation"), CLASS_NAME, "a full class name, such as shop.Guarded"),
              matching(entry.get("method"), JAVA_NAME, "one method's name, such as transfer"),
              entry.get("name").text(),
              parameters,
              entry.where()));
    }
    return List.copyOf(methods);
  }

  /** Exact names come first, so that a pattern above one cannot take its place. */
  static ToolsConfig tools(YamlNode section) {
    List<ToolsConfig.Entry> exact = new ArrayList<>();
    List<ToolsConfig.Entry> patterns = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Map.Entry<String, YamlNode> entry : section.entries().entrySet()) {
      YamlNode tool = entry.getValue().withKeys("kind", "irreversible");
      ToolTraits traits =
          new ToolTraits(
              tool.get("kind").keyword(ToolTraits.Kind.WRITE),
              tool.get("irreversible").flag(false));
      for (String name : tool.namesIn(entry.getKey()).patterns()) {
        if (!seen.add(name)) {
          tool.problem("the tool " + YamlNode.quote(name) + " is listed twice; keep one");
        }
        (name.contains("*") ? patterns : exact)
            .add(new ToolsConfig.Entry(new ToolNames(List.of(name)), traits));
      }
    }
    exact.addAll(patterns);
    return new ToolsConfig(List.copyOf(exact));
  }

  static ApprovalsConfig approvals(YamlNode section) {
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
        webhook(approvals.get("webhook")));
  }

  private static ApprovalsConfig.@Nullable Webhook webhook(YamlNode section) {
    if (section.entries().isEmpty()) {
      return null;
    }
    YamlNode webhook = section.withKeys("url", "secret");
    String url = webhook.require("url", "https://example.com/hook").text();
    String secret = webhook.get("secret").text();
    if (url == null) {
      return null;
    }
    URI uri = httpUrl(url);
    if (uri == null) {
      webhook.get("url").problem("\"url\" is not a web address; write http(s)://HOST/PATH");
      return null;
    }
    return new ApprovalsConfig.Webhook(uri, secret);
  }

  private static @Nullable URI httpUrl(String url) {
    try {
      URI uri = new URI(url.strip());
      return uri.getHost() != null && url.strip().matches("(?i)https?://.*") ? uri : null;
    } catch (URISyntaxException e) {
      return null;
    }
  }

  static StoreConfig store(YamlNode section) {
    YamlNode store = section.withKeys("url", "key");
    String url = store.get("url").text();
    if (url != null && !url.startsWith("jdbc:postgresql:")) {
      store
          .get("url")
          .problem("\"url\" is not a PostgreSQL address; write jdbc:postgresql://HOST/DATABASE");
    }
    return new StoreConfig(url, store.get("key").text());
  }

  static RedactConfig redact(YamlNode section) {
    YamlNode redact = section.withKeys("keys", "patterns");
    return new RedactConfig(
        redact.get("keys").texts(), patterns(redact.get("patterns").oneOrMore()));
  }

  private static List<Pattern> patterns(List<YamlNode> nodes) {
    List<Pattern> patterns = new ArrayList<>();
    for (YamlNode node : nodes) {
      try {
        patterns.add(UserPatterns.compile(node.text("")));
      } catch (IllegalArgumentException e) {
        node.problem(String.valueOf(e.getMessage()));
      }
    }
    return List.copyOf(patterns);
  }

  static JournalConfig journal(YamlNode section, Path base) {
    YamlNode journal = section.withKeys("sync", "signing_key");
    return new JournalConfig(
        journal.get("sync").keyword(JournalConfig.Sync.IMPORTANT),
        journal.get("signing_key").path(base));
  }

  static ConsoleConfig console(YamlNode section) {
    List<ConsoleConfig.User> users = new ArrayList<>();
    Set<String> names = new HashSet<>();
    Set<String> hashes = new HashSet<>();
    for (YamlNode item : section.withKeys("users").get("users").items()) {
      YamlNode user = item.withKeys("name", "token_sha256", "role", "groups");
      String name = user.require("name", "alice").text("");
      YamlNode token = user.require("token_sha256", "the token's SHA-256 in hex");
      String hash = token.text("").strip().toLowerCase(Locale.ROOT);
      if (token.isPresent() && !hash.matches("[0-9a-f]{64}")) {
        token.problem(
            "\"token_sha256\" is not 64 hex digits; give the token's SHA-256, not the token");
      } else if (token.isPresent() && (!names.add(name) || !hashes.add(hash))) {
        user.problem("another user has this name or token; give each their own");
      }
      users.add(
          new ConsoleConfig.User(
              name,
              hash,
              user.get("role").keyword(ConsoleConfig.Role.VIEWER),
              user.get("groups").texts()));
    }
    return new ConsoleConfig(List.copyOf(users));
  }

  private static @Nullable String matching(YamlNode node, String regex, String form) {
    String text = node.text();
    if (text != null && !text.matches(regex)) {
      node.mustBe(form);
      return null;
    }
    return text;
  }
}
