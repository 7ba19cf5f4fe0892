package deliberate.internal.config;

import deliberate.internal.policy.Policy;
import deliberate.internal.tool.ToolsConfig;
import deliberate.internal.yaml.YamlNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
    Map<String, String> labels,
    IdentityConfig identity,
    CaptureConfig capture,
    List<MethodEntry> methods,
    ToolsConfig tools,
    Policy policy,
    ApprovalsConfig approvals,
    StoreConfig store,
    RedactConfig redact,
    JournalConfig journal,
    ConsoleConfig console,
    @Nullable YamlNode decisions) {

  /** Whether verdicts stop calls or are only recorded. */
  public enum Mode {
    ENFORCE,
    OBSERVE
  }

  /** The same config with its data kept elsewhere. */
  public Config withDir(Path other) {
    return new Config(
        file, other, mode, labels, identity, capture, methods, tools, policy, approvals, store,
        redact, journal, console, decisions);
  }

  /** Whether a fault of ours must stop a tool. If not, it is a warning. */
  public boolean failsClosed() {
    return mode == Mode.ENFORCE
        && (!policy.allowsEverything() || capture.mode() != CaptureConfig.Mode.PASSIVE);
  }
}
