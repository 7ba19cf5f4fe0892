package deliberate.internal.condition;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the plain reader and evaluator to the CEL library. */
class PlainExpressionTest {
  private static final String[] VALUES =
      words(
          """
          0 1 2 500 -1 500.0 0.5 -0.0 1e300 9007199254740993 9007199254740992.0
          9223372036854775807 "a" "ab" "" "😀" "SELECT" "prod" true false null [] ["a",1] [1,2.0]
          [1.0,2] [true] [null] [{"a":1}] {} {"a":1} {"a":1.0} {"a":null} {"a":{"b":"a"},"b":true}
          """);

  private static final String[] LEAVES =
      words(
          """
          args.a args.a args.a args.a args.a args.b args.b args.b args.b args['a'] args.a.a args.no
          args tool labels labels.env principal.id principal.roles history now x x x.a x.tool x.args.a
          has(args.a) has(args.a.a) has(x.a) has(labels.env) has(args['a']) args.in args.if args.size
          0 1 2 500 -1 007 0.5 500.0 -0.0 1e3 2u 9007199254740993 999999999999999999 'a' "ab" '' 'a+'
          '(' 'prod' 'a\\n' '''a''' r'a' true false null ['a','b'] [1,2] []
          """);

  private static final String[] SHAPES =
      words(
          """
          @==@ @==@ @!=@ @<@ @<=@ @>@ @>=@ @~in~@ @~in~@ @&&@ @~||~@ @+@ @-@ @*@ @/@ !@ !(@) (@) -@
          [@] [@,@] size(@) @.size() @.startsWith(@) @.endsWith(@) @.contains(@) @.matches(@)
          sqlKind(@) origin(@) @.exists(x,@) @.all(x,@) @.filter(x,@) history.exists(x,@)
          args.b.all(x,@) history.filter(x,@).size() @.a @['a'] args.a==@ args.a>@ @~in~args.b
          """);

  private static String[] words(String text) {
    return text.strip().split("\\s+", -1);
  }

  @Property(tries = 12_000, seed = "8")
  void whatIsPlainIsValidCelAndGetsItsAnswer(@ForAll long seed) throws JsonException {
    Random random = new Random(seed);
    String text = expression(random, 1 + random.nextInt(3));
    if (random.nextInt(8) == 0) {
      int at = random.nextInt(text.length());
      text = text.substring(0, at) + " .-'(,=!1".charAt(random.nextInt(9)) + text.substring(at);
    }
    Set<String> names = new HashSet<>();
    PlainTerm plain = PlainParser.parse(text, names);
    boolean answered = false;
    if (plain != null) {
      CelProgram cel = CelProgram.ofValid(text, false);
      assertThat(kindOf(plain)).as(text).isEqualTo(cel.kind().name());
      for (String name : List.of("args", "history", Cel.ORIGIN)) {
        assertThat(names.contains(name)).as(text).isEqualTo(cel.names().contains(name));
      }
      for (int i = 0; i < 20; i++) {
        Variables call = call(random);
        Object value = PlainEvaluation.of(plain, call);
        if (value != null) {
          answered = true;
          String story = text + " on " + call.variable("args");
          assertThat(value).as(story).isEqualTo(cel.evaluate(call, story));
        }
      }
    }
    Statistics.collect(answered);
    Statistics.coverage(seen -> seen.check(true).percentage(share -> share > 10));
  }

  @Property(tries = 3_000, seed = "9")
  void soIsWhatIsPlainInADecision(@ForAll long seed) throws JsonException {
    Random random = new Random(seed);
    String text =
        expression(random, 1 + random.nextInt(3))
            .replace("args", "state")
            .replace("principal", "evidence")
            .replace("labels.env", "risk")
            .replace("500.0", "confidence")
            .replace("tool", "decision");
    PlainTerm plain = PlainParser.parseInDecision(text, new HashSet<>());
    Object value = null;
    if (plain != null) {
      CelProgram cel = CelProgram.ofValid(text, true);
      assertThat(kindOf(plain)).as(text).isEqualTo(cel.kind().name());
      Map<String, Object> variables =
          Map.of(
              "state",
              CelValues.of(arguments(random)),
              "evidence",
              Map.of("id", 1L),
              "risk",
              "prod",
              "decision",
              "ab",
              "confidence",
              0.5);
      value = PlainEvaluation.of(plain, variables::get);
      if (value != null) {
        assertThat(value)
            .as(text + " on " + variables)
            .isEqualTo(cel.evaluate(variables::get, text));
      }
    }
    Statistics.collect(value != null);
    Statistics.coverage(seen -> seen.check(true).percentage(share -> share > 5));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "state.attempts >= 3",
        "confidence < 0.4 || risk == 'high' && decision != 'retry'",
        "!has(state.amount) || evidence['recent-deployment']"
      })
  void commonConditionsOfDecisionsArePlain(String text) {
    assertThat(PlainParser.parseInDecision(text, new HashSet<>())).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "args.amount > 500",
        "has(args.note) && !args.note.contains('x') || args.count * args.price >= 0.5",
        "labels.environment == 'prod' && !('finance' in principal.roles)",
        "sqlKind(args.query) != 'read' || origin(args.to) in ['tool', 'unknown']",
        "!history.exists(h, h.tool == 'get_order' && h.args.order == args.order)",
        "args.to.matches('@example[.]com$')",
        "[tool, args]"
      })
  void commonConditionsArePlain(String text) {
    assertThat(PlainParser.parse(text, new HashSet<>())).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"(@)", "!(@)", "[@]", "@.a", "@ + args.a", "@ || args.a"})
  void theDeepestPlainExpressionIsWithinCelsBounds(String shape) {
    String text = "args.a";
    while (PlainParser.parse(shape.replace("@", text), new HashSet<>()) != null) {
      text = shape.replace("@", text);
    }
    assertThat(text.length()).isGreaterThan(60);
    assertThat(CelProgram.ofValid(text, false).names()).contains("args");
  }

  private static String kindOf(PlainTerm term) {
    return switch (term.type()) {
      case OBJECT, LABELS -> "MAP";
      case CALLS, STRINGS, INTS -> "LIST";
      case NULL -> "NULL_TYPE";
      default -> term.type().name();
    };
  }

  private static String expression(Random random, int depth) {
    if (depth == 0) {
      return pick(random, LEAVES);
    }
    StringBuilder text = new StringBuilder();
    for (char c : pick(random, SHAPES).replace('~', ' ').toCharArray()) {
      text.append(c == '@' ? expression(random, random.nextInt(depth)) : c);
    }
    return text.toString();
  }

  private static Variables call(Random random) throws JsonException {
    List<Object> history = new ArrayList<>();
    for (int i = random.nextInt(3); i > 0; i--) {
      history.add(
          Map.of("tool", "a", "status", "success", "args", CelValues.of(arguments(random))));
    }
    Object principal =
        random.nextBoolean()
            ? Map.of("roles", List.of())
            : Map.of("id", "a", "roles", List.of("ab"));
    return Map.of(
            "tool",
            "ab",
            "args",
            CelValues.of(arguments(random)),
            "principal",
            principal,
            "labels",
            Map.of("env", "prod"),
            "history",
            history)
        ::get;
  }

  private static Map<String, Object> arguments(Random random) throws JsonException {
    return Json.parseObject(
        "{\"a\":" + pick(random, VALUES) + ",\"b\":" + pick(random, VALUES) + ",\"size\":1}");
  }

  private static String pick(Random random, String[] choices) {
    return choices[random.nextInt(choices.length)];
  }
}
