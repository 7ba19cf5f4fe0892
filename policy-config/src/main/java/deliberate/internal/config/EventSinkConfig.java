package deliberate.internal.config;

import deliberate.internal.tool.ToolNames;
import deliberate.internal.yaml.YamlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entry of {@code events:}: where events go, and which. */
public record EventSinkConfig(Target target, Set<EventType> types) {
  private static final String STDERR = "stderr";

  /** Where events go. */
  public sealed interface Target {}

  public record ToFile(Path file) implements Target {}

  public record ToStderr() implements Target {}

  public record ToWebhook(ApprovalsConfig.Webhook webhook) implements Target {}

  static List<EventSinkConfig> readAll(YamlNode section, Path base) {
    List<EventSinkConfig> sinks = new ArrayList<>();
    for (YamlNode item : section.isMapping() ? List.of(section) : section.oneOrMore()) {
      if (item.isMapping()) {
        YamlNode entry = item.withKeys("file", "webhook", "types");
        Target target = readTarget(entry, base);
        Set<EventType> types = readTypes(entry.get("types"));
        if (target != null) {
          sinks.add(new EventSinkConfig(target, types));
        }
      } else if (STDERR.equalsIgnoreCase(item.text())) {
        sinks.add(new EventSinkConfig(new ToStderr(), usualTypes()));
      } else {
        item.mustBe("stderr, {file: PATH} or {webhook: {url: URL}}");
      }
    }
    return List.copyOf(sinks);
  }

  private static @Nullable Target readTarget(YamlNode entry, Path base) {
    YamlNode file = entry.get("file");
    YamlNode webhook = entry.get("webhook");
    if (file.isPresent() == webhook.isPresent()) {
      entry.problem(
          "an entry of \"events\" needs either \"file\" or \"webhook\"; give exactly one");
      return null;
    }
    if (webhook.isPresent()) {
      if (webhook.entries().isEmpty()) {
        webhook.problem("\"webhook\" has no \"url\"; write webhook: {url: URL, secret: SECRET}");
      }
      ApprovalsConfig.Webhook read = ApprovalsConfig.readWebhook(webhook);
      return read == null ? null : new ToWebhook(read);
    }
    Path path = file.path(base);
    if (path == null) {
      return null;
    }
    return STDERR.equalsIgnoreCase(file.text()) ? new ToStderr() : new ToFile(path);
  }

  private static Set<EventType> readTypes(YamlNode key) {
    if (!key.isPresent()) {
      return usualTypes();
    }
    if (key.oneOrMore().isEmpty()) {
      key.problem("\"types\" is empty, so nothing would be sent; list some, or remove the key");
    }
    Set<EventType> types = EnumSet.noneOf(EventType.class);
    for (YamlNode item : key.oneOrMore()) {
      for (String name : item.text("*").split(",", -1)) {
        types.addAll(matching(name.strip(), item));
      }
    }
    return types;
  }

  private static Set<EventType> matching(String name, YamlNode item) {
    if (name.equals("*")) {
      return usualTypes();
    }
    // Records spell the same news with an underscore, as in policy_changed.
    var pattern = new ToolNames(List.of(name.toLowerCase(Locale.ROOT).replaceAll("[_-]", ".")));
    Set<EventType> types = EnumSet.allOf(EventType.class);
    types.removeIf(type -> !pattern.matches(type.word()));
    if (types.isEmpty()) {
      item.problem(
          "no event has the type %s; use %s, or a pattern such as \"approval.*\""
              .formatted(
                  YamlNode.quote(name),
                  Stream.of(EventType.values())
                      .map(EventType::word)
                      .collect(Collectors.joining(", "))));
    }
    return types;
  }

  private static Set<EventType> usualTypes() {
    return EnumSet.complementOf(EnumSet.of(EventType.CALL_ALLOWED));
  }
}
