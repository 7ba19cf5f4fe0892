package deliberate.internal.pack;

import deliberate.internal.policy.Packs;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Jazzer's target: no command makes a pack throw or hang. */
public final class ShellFuzzer {
  private static final List<Pack> PACKS =
      Packs.ALL.stream().map(pack -> pack.factory().apply(PacksTest.OPTIONS)).toList();

  /** One for each dialect, and one that leaves the choice to the text. */
  static final List<String> TOOLS = List.of("bash", "powershell", "cmd", "shell");

  private ShellFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    TOOLS.forEach(tool -> judge(tool, new String(data, StandardCharsets.UTF_8)));
  }

  static List<PackFinding> judge(String tool, String text) {
    InspectedCall call = InspectedCall.of(tool, Map.of("command", text));
    return PACKS.stream().map(pack -> pack.inspect(call)).toList();
  }
}
