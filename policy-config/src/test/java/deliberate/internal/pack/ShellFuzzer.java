package deliberate.internal.pack;

import deliberate.internal.tool.ToolTraits;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Jazzer's target: no command makes a pack throw or hang. */
public final class ShellFuzzer {
  private static final List<Pack> PACKS =
      Packs.NAMES.stream().map(name -> Packs.create(name, PacksTest.OPTIONS)).toList();

  private ShellFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    judge(new String(data, StandardCharsets.UTF_8));
  }

  static List<PackFinding> judge(String text) {
    InspectedCall call = new InspectedCall("shell", ToolTraits.DEFAULT, Map.of("command", text));
    return PACKS.stream().map(pack -> pack.inspect(call)).toList();
  }
}
