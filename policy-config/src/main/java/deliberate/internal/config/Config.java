package deliberate.internal.config;

import deliberate.internal.definition.DefinitionReader;
import deliberate.internal.policy.Policy;
import deliberate.internal.tool.ToolsConfig;
import deliberate.internal.yaml.YamlNode;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A checked {@code deliberate.yaml}, with defaults filled in and paths absolute.
 *
 * @param file where it was read from; null if there is no config
 * @param decisions that section, checked; null if it is absent or empty
 */
public record Config(
    @Nullable Path file,
    Path dir,
    Mode mode,
    Coverage coverage,
    long memoryBytes,
    Map<String, String> labels,
    IdentityConfig identity,
    CaptureConfig capture,
    List<MethodEntry> methods,
    ToolsConfig tools,
    McpConfig mcp,
    Policy policy,
    ApprovalsConfig approvals,
    List<EventSinkConfig> events,
    StoreConfig store,
    RedactConfig redact,
    JournalConfig journal,
    ConsoleConfig console,
    @Nullable YamlNode decisions,
    ConfigSource source) {

  /** Whether verdicts stop calls or are only recorded. */
  public enum Mode {
    ENFORCE,
    OBSERVE
  }

  /** What follows when tool calls can go round the gate: a warning, or model calls that fail. */
  public enum Coverage {
    WARN,
    REQUIRE
  }

  static Config read(
      YamlNode document,
      @Nullable Path file,
      Path base,
      Map<String, String> environment,
      ConfigFiles files) {
    if (document.get("rules").isPresent()) {
      document.get("rules").problem("rules belong one level in, under \"policy:\"");
    }
    YamlNode root =
        document.withKeys(
            "dir",
            "mode",
            "reload",
            "include",
            "coverage",
            "memory_mb",
            "labels",
            "identity",
            "capture",
            "methods",
            "tools",
            "mcp",
            "policy",
            "results",
            "approvals",
            "events",
            "store",
            "redact",
            "journal",
            "console",
            "decisions");
    Path dir = Objects.requireNonNullElse(root.get("dir").path(base), base.resolve(".deliberate"));
    Map<String, String> labels = readLabels(root.get("labels"));
    ConfigSource source = ConfigSource.read(root, file, base, environment, files);
    ToolsConfig tools = ToolsConfig.read(source.joined().tools());
    McpConfig mcp = McpConfig.read(root.get("mcp"));
    YamlNode events = root.get("events");
    YamlNode decisions = root.get("decisions");
    Config config =
        new Config(
            file,
            dir,
            root.get("mode").keyword(Mode.ENFORCE),
            root.get("coverage").keyword(Coverage.WARN),
            readMemory(root.get("memory_mb")),
            labels,
            IdentityConfig.read(root.get("identity")),
            CaptureConfig.read(root.get("capture")),
            MethodEntry.readAll(root.get("methods")),
            tools,
            mcp,
            source.compile(dir, labels, tools, mcp),
            ApprovalsConfig.read(root.get("approvals")),
            events.isPresent() ? EventSinkConfig.readAll(events, base) : List.of(),
            StoreConfig.read(root.get("store")),
            RedactConfig.read(root.get("redact")),
            JournalConfig.read(root.get("journal"), base),
            ConsoleConfig.read(root.get("console")),
            decisions.entries().isEmpty() ? null : decisions,
            source);
    if (config.decisions() != null) {
      DefinitionReader.all(decisions);
    }
    source.throwIfProblems();
    return config;
  }

  private static long readMemory(YamlNode key) {
    BigDecimal megabytes = key.number();
    if (megabytes != null && (megabytes.doubleValue() < 4 || megabytes.doubleValue() > 65_536)) {
      key.mustBe("a number of megabytes from 4 to 65536");
    }
    return (long) ((megabytes == null ? 32 : megabytes.doubleValue()) * (1 << 20));
  }

  private static Map<String, String> readLabels(YamlNode section) {
    Map<String, String> labels = new LinkedHashMap<>();
    for (Map.Entry<String, YamlNode> label : section.entries().entrySet()) {
      String value = label.getValue().anyText();
      if (value != null) {
        labels.put(label.getKey(), value);
      }
    }
    return Collections.unmodifiableMap(labels);
  }

  /** The same config with its data kept elsewhere. */
  public Config withDir(Path other) {
    return keptIn(other, approvals, events, store, journal);
  }

  /** For a test, which must reach nothing of production's and never be kept waiting. */
  public Config isolatedIn(Path folder) {
    return keptIn(
        folder,
        approvals.isolated(),
        List.of(),
        new StoreConfig(null, null, null),
        journal.isolated());
  }

  private Config keptIn(
      Path dir,
      ApprovalsConfig approvals,
      List<EventSinkConfig> events,
      StoreConfig store,
      JournalConfig journal) {
    return new Config(
        file,
        dir,
        mode,
        coverage,
        memoryBytes,
        labels,
        identity,
        capture,
        methods,
        tools,
        mcp,
        policy,
        approvals,
        events,
        store,
        redact,
        journal,
        console,
        decisions,
        source);
  }

  /** This config, with those keys of a later reading that apply without a restart. */
  public Config reloaded(Config later) {
    return with(
        source.withPolicyOf(later.source),
        labels,
        later.mode,
        later.capture,
        console.withUsersOf(later.console));
  }

  /** This config, with a published text as its policy. {@code name} stands for it in messages. */
  public Config withPublished(String name, String text) {
    return with(source.withPublished(name, text), labels, mode, capture, console);
  }

  /** This config, refusing every call for want of a published policy. */
  public Config withNonePublished() {
    return withPublished("policy.source", PublishedText.NO_VERSION_YET);
  }

  /** This config, as a process of another service would have it. */
  public Config ofService(String service) {
    Map<String, String> changed = new LinkedHashMap<>(labels);
    changed.put("service", service);
    return with(source, changed, mode, capture, console);
  }

  /** The policy is compiled here, since it goes by settings that stay, such as the labels. */
  private Config with(
      ConfigSource source,
      Map<String, String> labels,
      Mode mode,
      CaptureConfig capture,
      ConsoleConfig console) {
    ToolsConfig tools = ToolsConfig.read(source.joined().tools());
    Policy policy = source.compile(dir, labels, tools, mcp);
    source.throwIfProblems();
    return new Config(
        file,
        dir,
        mode,
        coverage,
        memoryBytes,
        labels,
        identity,
        capture,
        methods,
        tools,
        mcp,
        policy,
        approvals,
        events,
        store,
        redact,
        journal,
        console,
        decisions,
        source);
  }

  /** Whether work that the gate cannot see must be stopped. Observe mode stops nothing. */
  public boolean requiresCoverage() {
    return mode == Mode.ENFORCE && coverage == Coverage.REQUIRE;
  }

  /** Whether a fault of ours must stop a tool. If not, it is a warning. */
  public boolean failsClosed() {
    return mode == Mode.ENFORCE
        && (!policy.allowsEverything()
            || capture.mode() != CaptureConfig.Mode.PASSIVE
            || coverage == Coverage.REQUIRE
            || mcp.pin() == McpConfig.Pin.HOLD);
  }
}
