package deliberate.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jdk;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.PinnedTools;
import deliberate.internal.harness.Session;
import host.langchain4j.mcp.McpHost;
import host.langchain4j.mcp.PinnedToolsHost;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class McpClientContractTest extends FrameworkContract {
  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.run(McpHost.class, args);
  }

  @Override
  protected List<String> variants() {
    return List.of("mcp", "mcp-loop");
  }

  @Override
  protected List<String> toolStyleVariants() {
    return List.of("mcp");
  }

  @Override
  protected List<Jdk> jdks() {
    return List.of(Jdk.current());
  }

  @Test
  void aChangedToolIsNeitherShownNorRunAndRulesReadWhatItsServerSays(@TempDir Path folder) {
    PinnedTools.check(folder, PinnedToolsHost.class);
  }

  @Test
  void aRuleOnTheServersNameStopsARenamedToolAndEachCallIsOneFork(@TempDir Path folder) {
    Jvm jvm =
        Jvm.in(folder).config("policy: {rules: [{id: no-wipes, tool: shop_wipe, effect: deny}]}");
    List<String> variants = List.of("mcp", "mcp-wrapped");
    var cases = Map.of("deny", Cases.once("wipe", "{}"), "allow", Cases.once("ping", "{}"));
    Session session = new Session(jvm, this::launch, variants, cases);
    for (String variant : variants) {
      assertThat(session.of(variant, "deny").effects()).isEmpty();
      assertThat(session.of(variant, "deny").show("/chosen/tool", "/policy/rule"))
          .containsExactly("wipe no-wipes");
      assertThat(session.of(variant, "allow").show("/chosen/tool", "/outcome_status"))
          .containsExactly("ping success");
    }
  }
}
