package deliberate.internal.pack;

import deliberate.internal.config.ToolTraits;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call under inspection, shared by the packs that judge it. */
public record Inspection(String tool, ToolTraits traits, Map<String, @Nullable Object> arguments) {}
