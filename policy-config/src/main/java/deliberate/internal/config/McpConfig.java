package deliberate.internal.config;

import deliberate.internal.yaml.YamlNode;

/** The {@code mcp:} section. */
public record McpConfig(Pin pin, boolean trustAnnotations) {
  /** What follows when a server changes a tool's definition. */
  public enum Pin {
    WARN,
    HOLD,
    OFF
  }

  static McpConfig read(YamlNode section) {
    YamlNode mcp = section.withKeys("pin", "trust_annotations");
    return new McpConfig(
        mcp.get("pin").keyword(Pin.WARN), mcp.get("trust_annotations").flag(false));
  }
}
