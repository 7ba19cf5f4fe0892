package deliberate.internal.pack;

import deliberate.internal.policy.Packs;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Jazzer's target: no command makes a pack throw or hang. */
public final class ShellFuzzer {
  private static final List<Pack> PACKS =
      Packs.ALL.stream().map(pack -> pack.factory().apply(PacksTest.OPTIONS)).toList();

  private ShellFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    judge(new String(data, StandardCharsets.UTF_8));
  }

  static List<PackFinding> judge(String text) {
    InspectedCall call = InspectedCall.of("shell", Map.of("command", text));
    return PACKS.stream().map(pack -> pack.inspect(call)).toList();
  }
}
