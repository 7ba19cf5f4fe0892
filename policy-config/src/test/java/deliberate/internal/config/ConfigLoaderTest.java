package deliberate.internal.config;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.internal.json.Json;
import deliberate.internal.shell.Dialect;
import deliberate.internal.tool.ToolTraits;
import deliberate.internal.yaml.ConfigException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigLoaderTest {
  private static final Path ROOT = Path.of(System.getProperty("deliberate.root"));
  private static final String RULES =
      """
      tools:
        "*": {kind: read}
        [refund, pay]: {kind: write, irreversible: true, returns: [Private], sends: yes}
      approvals: {wait: 1h30m}
      policy:
        rules:
          - &big {id: big, tool: refund, when: args.amount > 500, effect: require_approval}
          - {<<: *big, id: cap, limit: {max: 3, per: run}}
          - {pack: recommended, allow: [src/]}
      """;

  private static Config parse(String yaml) {
    return ConfigLoader.parse(yaml, ROOT, Map.of("SECRET", "hunter2", "EMPTY", ""));
  }

  @Test
  void aVariableThatTheLocaleGarbledIsRefused() {
    Map<String, String> environment = Map.of("TEAM", "Zo\uFFFD\uFFFD");
    assertThatThrownBy(() -> ConfigLoader.parse("dir: ${TEAM}", ROOT, environment))
        .hasMessageContainingAll("TEAM", "LC_ALL=C.UTF-8");
  }

  @Test
  void everyProblemIsReportedWithItsLineAndAFix() {
    assertThatThrownBy(
            () ->
                parse(
                    "mode: observ\npolicy:\n  rules:\n    - id: a\n      efect: deny\nmode: observe\n"))
        .hasMessage(
            """
            deliberate.yaml:1: "mode" cannot be "observ"; did you mean "observe"?
            deliberate.yaml:5: unknown key "efect"; did you mean "effect"?
            deliberate.yaml:6: duplicate key "mode"; keep one\
            """);
  }

  @Test
  void aSectionInTheWrongPlaceOrPastedTwiceIsToldWhereToGo() {
    assertThatThrownBy(() -> parse("rules: []\nlabels: {a: b}\nlabels: {c: d}"))
        .hasMessageContainingAll("under \"policy:\"", "\"labels\"; merge the two");
  }

  @Test
  void whatWouldSilentlyChangeARuleIsRefused() {
    Map.of(
            "when: ! has(args.a)", "quotes",
            "when:", "has no value",
            "when: arg.a > 1", "undeclared reference to 'arg'",
            "when: tool", "true or false",
            "tool: []", "names no tool",
            "tool: ${NOT_SET}", "NOT_SET is not set",
            "limit: {max: 1, per: 24}", "a duration",
            "pack: path-allowlist", "names no folder")
        .forEach(
            (line, message) ->
                assertThatThrownBy(() -> parse("policy:\n rules:\n - effect: deny\n   " + line))
                    .hasMessageContaining(message));
  }

  @Test
  void inputPastALimitIsRefused() {
    StringBuilder laughs = new StringBuilder("a0: &a0 [x, x]\n");
    for (int i = 1; i < 40; i++) {
      laughs.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    assertThatThrownBy(() -> parse(laughs.toString())).hasMessageContaining("aliases expand");
    assertThatThrownBy(() -> parse("[".repeat(5000))).hasMessageContaining("nested");
    assertThatThrownBy(() -> parse("#".repeat(2 << 20))).hasMessageContaining("1 MiB");
  }

  @Test
  void theEnvironmentsValuesAreUsedButNeverShown() {
    Config config =
        parse(
            """
            labels: {env: "${EMPTY:-dev}", text: "$${x}"}
            store: {url: "jdbc:postgresql://db/x?password=${SECRET}", key: "${SECRET}"}
            approvals: {webhook: {url: "https://example.com/${SECRET}", secret: "${SECRET}"}}
            policy: {rules: [{when: "args.pin == '${SECRET}'", effect: deny}]}
            """);
    assertThat(config.labels()).isEqualTo(Map.of("env", "dev", "text", "${x}"));
    assertThat(config.store().key()).isEqualTo("hunter2");
    assertThat(config + config.policy().source()).doesNotContain("hunter2");
    assertThatThrownBy(
            () -> parse("mode: ${SECRET}\npolicy: {rules: [{when: '${SECRET}', effect: deny}]}"))
        .hasMessageContaining(":2:")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aFileMeansTheSameHoweverItWasSaved(@TempDir Path folder) throws Exception {
    String typed =
        RULES
            .replace("require_approval", "Require_Approval")
            .replace("tool:", "Tool:")
            .replace("\n", "\r\n\r\n");
    for (byte[] bytes : List.of(("\uFEFF" + typed).getBytes(UTF_8), typed.getBytes(UTF_16))) {
      Config config = ConfigLoader.load(Files.write(folder.resolve("d.yaml"), bytes));
      assertThat(config.policy().source()).isEqualTo(parse(RULES).policy().source());
      assertThat(config.dir()).isEqualTo(folder.resolve(".deliberate"));
      assertThat(config.approvals().waitFor()).isEqualTo(Duration.ofMinutes(90));
      assertThat(config.tools().of("pay"))
          .isEqualTo(
              new ToolTraits(
                  ToolTraits.Kind.WRITE,
                  true,
                  Set.of(ToolTraits.Label.PRIVATE),
                  true,
                  Dialect.AUTO));
    }
  }

  @Test
  void textPastedFromAWebPageIsRefusedByNameAndNeverMatchesNothingQuietly() {
    assertThatThrownBy(() -> parse("dir:\u00a0data\nmode: enforce"))
        .hasMessageContaining("no-break spaces");
    assertThatThrownBy(() -> parse("policy:\n\u00a0\u00a0default: deny"))
        .hasMessageContaining("<no-break space>");
    for (String name : List.of("refund\u00a0", "“refund”")) {
      assertThatThrownBy(() -> parse("policy: {rules: [{effect: deny, tool: " + name + "}]}"))
          .hasMessageContaining("retype it");
      assertThatThrownBy(() -> parse("tools: {" + name + ": {kind: admin}}"))
          .hasMessageContaining("retype it");
    }
  }

  @Test
  void thePolicysSourceLoadsAsTheSamePolicy() {
    String source = parse(RULES).policy().source();
    assertThat(parse(source).policy().source()).isEqualTo(source);
    assertThat(parse(source).policy().size()).isEqualTo(7);
  }

  @Property(tries = 300, seed = "1")
  void aDamagedFileLoadsOrNamesALine(@ForAll Random random) {
    String marks = " \n\t:-[]{}&*!\"'#$?|>,";
    StringBuilder damaged = new StringBuilder(RULES);
    for (int i = 0; i < 3; i++) {
      damaged.setCharAt(
          random.nextInt(damaged.length()), marks.charAt(random.nextInt(marks.length())));
    }
    try {
      assertThat(parse(damaged.toString()).policy().source()).startsWith("{");
    } catch (ConfigException e) {
      assertThat(e.getMessage().lines())
          .isNotEmpty()
          .allMatch(line -> line.matches("deliberate.yaml:\\d+: .+"));
    }
  }

  @Test
  void theManualsExamplesLoad() throws Exception {
    for (String page : List.of("config.md", "policies.md")) {
      List<MatchResult> examples =
          Pattern.compile("(?s)```yaml\n(?!cases:)(.*?)```")
              .matcher(Files.readString(ROOT.resolve("docs/" + page)))
              .results()
              .toList();
      assertThat(examples)
          .isNotEmpty()
          .allSatisfy(
              example -> assertThat(parse(example.group(1)).policy().shadowedRules()).isEmpty());
    }
  }

  @Test
  void theSchemaHasExactlyTheKeysAndKeywordsThatTheLoaderTakes() throws Exception {
    Path file = ROOT.resolve("policy-config/src/main/resources/deliberate/config.schema.json");
    compare(Json.parseObject(Files.readString(file)), value -> value);
  }

  /** The loader's complaint about a word unlike any that it knows lists all that it knows. */
  private static void compare(Map<String, Object> schema, UnaryOperator<Object> inConfig) {
    Map<String, Object> properties = Json.asObject(schema.get("properties"));
    if (schema.get("anyOf") instanceof List<?> choices) {
      choices.forEach(choice -> compare(Json.asObject(choice), inConfig));
    } else if (schema.get("enum") instanceof List<?> words) {
      assertThat(offered(inConfig.apply("zzzzzzzz"))).containsExactlyInAnyOrderElementsOf(words);
    } else if (properties != null && properties.containsKey("pack")) {
      Map<String, Object> packs = Json.asObject(properties.get("pack"));
      compare(packs, value -> inConfig.apply(Map.of("pack", value)));
      for (Object pack : (List<?>) packs.get("enum")) {
        Map<String, Object> own = new HashMap<>(properties);
        Json.asObject(schema.get("dependencies"))
            .forEach(
                (key, rule) -> {
                  if (!admits(rule, pack)) {
                    own.remove(key);
                  }
                });
        Map<String, Object> base =
            own.containsKey("allow") ? Map.of("pack", pack, "allow", "src") : Map.of("pack", pack);
        compareKeys(own, base, inConfig);
      }
    } else if (properties != null) {
      compareKeys(properties, Map.of(), inConfig);
    } else if (schema.containsKey("items")) {
      compare(Json.asObject(schema.get("items")), value -> inConfig.apply(List.of(value)));
    } else if (schema.get("additionalProperties") instanceof Map<?, ?> child) {
      compare(Json.asObject(child), value -> inConfig.apply(Map.of("any", value)));
    }
  }

  private static void compareKeys(
      Map<String, Object> properties, Map<String, Object> base, UnaryOperator<Object> inConfig) {
    List<Object> keys = offered(inConfig.apply(with(base, "zzzzzzzz", 1)));
    if (base.isEmpty()) {
      keys.remove("pack");
    }
    assertThat(keys)
        .as("the keys beside %s", base)
        .containsExactlyInAnyOrderElementsOf(properties.keySet());
    properties.forEach(
        (key, child) ->
            compare(Json.asObject(child), value -> inConfig.apply(with(base, key, value))));
  }

  /** Whether an entry of the schema's {@code dependencies} lets this pack have its key. */
  private static boolean admits(Object rule, Object pack) {
    Map<String, Object> packs =
        Json.asObject(Json.asObject(Json.asObject(rule).get("properties")).get("pack"));
    return packs.get("not") instanceof Map<?, ?> others
        ? !((List<?>) others.get("enum")).contains(pack)
        : ((List<?>) packs.get("enum")).contains(pack);
  }

  private static Map<String, Object> with(Map<String, Object> base, String key, Object value) {
    Map<String, Object> map = new HashMap<>(base);
    map.put(key, value);
    return map;
  }

  private static List<Object> offered(Object config) {
    try {
      parse(Json.write(config));
      return new ArrayList<>();
    } catch (ConfigException e) {
      return new ArrayList<>(
          List.of(
              e.getMessage().replaceFirst("(?s).*use one of: ([^\n]*).*", "$1").split(", ", -1)));
    }
  }
}
