package deliberate.internal.console.slack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import com.slack.api.model.manifest.AppManifest;
import deliberate.internal.config.Config;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.config.SlackConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** These configs are only read; no engine is made from them. */
class SlackSetupTest {
  private static final Path DOCS = Path.of(System.getProperty("deliberate.root"), "docs");

  @TempDir Path home;

  @Test
  void theSdkKnowsEveryKeyOfTheManifest() throws IOException {
    String json = Files.readString(DOCS.resolve("slack-manifest.json"));

    AppManifest manifest = MockSlack.GSON.fromJson(json, AppManifest.class);

    assertThat(MockSlack.GSON.toJsonTree(manifest)).isEqualTo(JsonParser.parseString(json));
    assertThat(manifest.getSettings().getInteractivity().getRequestUrl())
        .endsWith("/slack/actions");
  }

  @Test
  void theManualsConfigsLoad() throws IOException {
    String page =
        Files.readString(DOCS.resolve("slack.md")).replaceAll("\\$\\{\\w+}", "a".repeat(64));
    assertThat(Pattern.compile("(?s)```yaml\n(.*?)```").matcher(page).results())
        .isNotEmpty()
        .allSatisfy(yaml -> assertThat(ConfigLoader.parse(yaml.group(1), home)).isNotNull());
  }

  @Test
  void valuesAreTakenAsPeoplePasteThemAndSecretsAreNeverShown() {
    Config config =
        parse(
            "token: \"xoxb-1\\n\", signing_secret: ' hush ', users: {u12ab: ' Al '},"
                + " channels: {'@Finance': ' C1 ', DEFAULT: '#all'}");
    SlackConfig slack = config.approvals().slack();

    assertThat(slack.token() + slack.signingSecret()).isEqualTo("xoxb-1hush");
    assertThat(slack.users()).isEqualTo(Map.of("U12AB", "Al"));
    assertThat(slack.channelFor("finance")).isEqualTo("C1");
    assertThat(slack.channelFor("@ops")).isEqualTo("#all").isEqualTo(slack.channelFor(null));
    assertThat(config.toString()).doesNotContain("xoxb", "hush");
    assertThat(config.isolatedIn(home).approvals().slack()).isNull();
  }

  @Test
  void aMistakeIsNamedWithItsLineAndFix() {
    Map.of(
            "channels: {a: C1}", "\"token\" is missing",
            "token: t", "\"channels\" is missing",
            "token: t, channels: {}", "\"channels\" is empty",
            "token: t, channels: {a: #all\n  }", "put a name in quotes",
            "token: t, channels: {a: '@bob'}", "a channel's id or name",
            "token: t, channels: {a: C1, '@A': C2}", "already has a channel",
            "token: t, channels: {a: C1}, users: {alice: U12}", "not a Slack member id",
            "token: Bearer hush, channels: {a: C1}", "copy it again")
        .forEach(
            (keys, problem) ->
                assertThatThrownBy(() -> parse(keys))
                    .hasMessageContainingAll("deliberate.yaml:1", problem)
                    .hasMessageNotContaining("hush"));
  }

  private Config parse(String keys) {
    return ConfigLoader.parse(
        "approvals: {slack: {api_url: 'http://127.0.0.1/api', " + keys + "}}", home);
  }
}
