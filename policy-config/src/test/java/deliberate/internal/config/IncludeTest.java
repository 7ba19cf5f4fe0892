package deliberate.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Verdict;
import deliberate.internal.policy.Arguments;
import deliberate.internal.policy.ConversationHistory;
import deliberate.internal.policy.PolicyInput;
import deliberate.internal.tool.ToolTraits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IncludeTest {
  private static final String SHARED =
      """
      tools: {refund: {irreversible: true, kind: admin}}
      policy:
        default: deny
        rules: [{id: shared, tool: wipe, effect: deny}]
      results: [{id: cards, mask: [card]}]
      """;

  @TempDir Path folder;

  @Test
  void includedRulesComeFirstAndTheFileItselfHasTheLastWordOnSettings() throws IOException {
    write("common/base.yaml", "policy: {rules: [{id: base, tool: x, effect: deny}]}");
    write("common/shared.yaml", "\uFEFFInclude: base.yaml\r\n" + SHARED.replace("\n", "\r\n"));
    Config config =
        load(
            """
            include: [common/shared.yaml, common/base.yaml]
            tools: {refund: {kind: write}}
            policy: {rules: [{id: own, effect: allow}]}
            """);
    assertThat(config.policy().ruleIds()).containsExactly("base", "shared", "own");
    assertThat(config.tools().of("refund").irreversible()).isTrue();
    assertThat(config.tools().of("refund").kind()).isEqualTo(ToolTraits.Kind.WRITE);
    assertThat(config.policy().source()).contains("\"default\":\"deny\"", "cards", "wipe");
  }

  @Test
  void aFragmentsFilesOfCommandsStartAtItsOwnFolder() throws IOException {
    write("common/own.txt", "shopctl : purge");
    write("common/a.yaml", "policy: {rules: [{pack: destructive-infra, files: own.txt}]}");
    assertThat(load("include: common/a.yaml").policy().source()).contains("shopctl");
  }

  @Test
  void aFaultNamesTheFragmentAndItsLine() throws IOException {
    Map<String, String> faults =
        Map.of(
            "policy:\n  rules: [{efect: deny}]", "a.yaml:2: unknown key \"efect\"",
            "mode: observe", "a.yaml:1: unknown key \"mode\"",
            "# nothing", "a.yaml:1: the file is empty",
            "rules: []", "a.yaml:1: rules belong one level in",
            "policy: {rules: {id: x}}", "a.yaml:1: \"rules\" must be a list",
            "include: deliberate.yaml", "includes itself",
            "include: absent.yaml", "a.yaml:1: there is no file",
            "policy: {rules: [{id: own, effect: deny}]}", "deliberate.yaml:2: an earlier rule has");
    for (Map.Entry<String, String> fault : faults.entrySet()) {
      write("a.yaml", fault.getKey());
      assertThatThrownBy(() -> load("include: a.yaml\npolicy: {rules: [{id: own, effect: deny}]}"))
          .hasMessageContaining(fault.getValue());
    }
  }

  @Test
  void selfProtectionGuardsFragmentsAndThePublicKey() throws IOException {
    String pack = "policy: {rules: [{pack: self-protection}]}";
    Path fragment = write("common/a.yaml", pack);
    Config including = load("include: common/a.yaml");
    Config following = load("policy: {source: store, pubkey: team.pub}").withPublished("v1", pack);
    assertThat(onWriting(including, fragment)).isInstanceOf(Verdict.Deny.class);
    assertThat(onWriting(following, folder.resolve("team.pub"))).isInstanceOf(Verdict.Deny.class);
    assertThat(onWriting(following, fragment)).isInstanceOf(Verdict.Allow.class);
  }

  private static Verdict onWriting(Config config, Path file) {
    var arguments = new Arguments.Values(Map.of("path", file.toString(), "content", "x"));
    return config
        .policy()
        .judge(
            new PolicyInput(
                "write_file", arguments, null, Instant.EPOCH, new ConversationHistory()))
        .verdict();
  }

  private Config load(String yaml) throws IOException {
    return ConfigLoader.load(write("deliberate.yaml", yaml));
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }
}
