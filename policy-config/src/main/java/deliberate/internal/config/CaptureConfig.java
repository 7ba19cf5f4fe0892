package deliberate.internal.config;

import deliberate.internal.tool.ToolNames;
import deliberate.internal.yaml.YamlNode;

/**
 * Whether and how the model is asked for its reasons.
 *
 * @param tools the tools that need a deliberation
 */
public record CaptureConfig(Mode mode, Style style, ToolNames tools) {
  /** What happens to a call that comes with no deliberation. */
  public enum Mode {
    PASSIVE,
    BEST_EFFORT,
    STRICT
  }

  /** How the model hands a deliberation over. */
  public enum Style {
    INLINE,
    TOOL
  }

  static CaptureConfig read(YamlNode section) {
    YamlNode capture = section.withKeys("mode", "style", "tools");
    return new CaptureConfig(
        capture.get("mode").keyword(Mode.PASSIVE),
        capture.get("style").keyword(Style.INLINE),
        ToolNames.read(capture.get("tools")));
  }
}
