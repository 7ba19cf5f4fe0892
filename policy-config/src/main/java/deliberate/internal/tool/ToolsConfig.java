package deliberate.internal.tool;

import java.util.List;

/** The {@code tools:} section. */
public record ToolsConfig(List<Entry> entries) {
  /** One key of the section. */
  public record Entry(ToolNames names, ToolTraits traits) {}

  /** The traits of the first entry that names the tool. */
  public ToolTraits of(String tool) {
    for (Entry entry : entries) {
      if (entry.names().matches(tool)) {
        return entry.traits();
      }
    }
    return ToolTraits.DEFAULT;
  }
}
