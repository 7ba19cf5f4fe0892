package deliberate.internal.pack;

import java.nio.file.Path;
import java.util.List;

/**
 * A pack's settings.
 *
 * @param allow the folders that {@code path-allowlist} lets tools use
 * @param wrappers more programs that run their arguments as a command
 * @param production the words that mark production; empty means the usual ones
 * @param ownFiles the config file and the record's folder, for {@code self-protection}
 */
public record PackOptions(
    List<String> allow, List<String> wrappers, List<String> production, List<Path> ownFiles) {
  public static final PackOptions DEFAULT =
      new PackOptions(List.of(), List.of(), List.of(), List.of());
}
