package deliberate.methods;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jdk;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import host.methods.MethodsHost;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("deliberate.internal.harness.Jdk#all")
class ConfiguredMethodsTest {
  private static final String CONFIG =
      """
      identity: {id: mdc.userId}
      methods:
        - {class: host.methods.Banks$Bank, method: transfer}
        - {class: host.methods.Banks.Savings, method: close, name: close_savings}
        - {class: host.methods.Banks$Vault, method: open, parameters: [amount, where]}
        - {class: host.methods.Banks$Vault, method: jam}
        - {class: host.methods.Banks$Vault, method: later}
        - {class: host.methods.Banks$Vault, method: polled}
        - {class: host.methods.Banks$Vault, method: login, parameters: [password]}
        - annotation: host.methods.Banks$Risky
        - {class: host.methods.Banks$Vault, method: opn}
        - {class: host.methods.Missing, method: anything}
        - {class: Banks.Vault, method: jam}
        - {class: host.methods.Banks$Wipe, method: get, name: wipe}
        - {class: host.methods.Banks$Pager, method: page}
        - {class: host.methods.Banks, method: pump}
        - {class: host.methods.Banks$Job, method: rnu}
        - {class: host.methods.Banks$Marker, method: run}
      policy:
        rules:
          - {pack: recommended, tool: pump}
          - {id: big, tool: [transfer, close_savings, open], when: args.amount > 500, effect: deny}
          - {id: big-order, tool: ship, when: "args.order.exists(line, line.amount > 500)", effect: deny}
          - {id: offshore, tool: transfer, when: has(args.account) && args.account == "offshore", effect: require_approval}
      """;

  private static Jvm jvm;
  private static Jvm.Result result;

  @Parameter Jdk jdk;

  @BeforeParameterizedClassInvocation
  static void runHost(Jdk jdk, @TempDir Path folder) {
    jvm = Jvm.in(folder).on(jdk).config(CONFIG);
    result = jvm.run(MethodsHost.class).ok();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          interface  | transfer {"account":"A","amount":1}           | local 1
          overload   | transfer {"amount":1}                         | overload 1
          super      | transfer {"account":"A","amount":1}           | audited local 1
          adapted    | transfer {"account":"A","amount":1}           | legacy 1
          proxy      | transfer {"account":"A","amount":1}           | local 1
          lambda     | transfer {"account":"sweep","amount":1}       | lambda 1
          inherited  | close_savings {"amount":1}                    | closed 1
          static     | open {"amount":1.0,"where":7,"loudly":true}   | 3.0
          annotation | ship {"order":[{"sku":"k","amount":1}]}       | shipped 1
          """)
  void eachShapeOfMethodIsOneForkAndCanBeDenied(String shape, String call, String returned) {
    assertThat(show(shape + " 1", "/chosen/tool", "/chosen/arguments", "/outcome_summary"))
        .containsExactly(call + " " + returned);
    assertThat(output(shape + " 1")).endsWith("GOT " + returned);
    assertThat(show(shape + " 9000", "/outcome_status")).containsExactly("blocked");
    assertThat(output(shape + " 9000")).singleElement().asString().startsWith("DENIED big");
  }

  @Test
  void theSameMethodOnAnotherClassIsLeftAlone() {
    assertThat(output("unrelated")).contains("RAN legacy 9000", "RAN closed 9000");
    assertThat(show("unrelated", "/chosen/tool")).isEmpty();
  }

  @Test
  void aDecoratorThatCallsTwiceIsTwoForks() {
    List<String> ids = show("twice", "/decision_id");
    assertThat(show("twice", "/parent_decision_id")).containsExactly(ids.get(1), "-");
  }

  @Test
  void aHeldCallThrowsWithItsApproval() {
    assertThat(output("held")).containsExactly("HELD " + show("held", "/human_approval/id").get(0));
  }

  @Test
  void theCallerGetsTheVeryExceptionThatTheMethodThrew() {
    assertThat(output("throws")).containsExactly("GOT same exception: true");
    assertThat(show("throws", "/outcome_status", "/outcome_summary"))
        .containsExactly("failure java.io.IOException: jammed");
  }

  @Test
  void aFuturesOutcomeIsRecordedWhenItCompletesAndTheSealWaitsForIt() {
    assertThat(output("futures")).containsExactly("GOT same futures: true");
    assertThat(show("futures", "/seq", "/outcome_status", "/outcome_summary"))
        .containsExactly(
            "1 success arrived",
            "2 failure java.lang.IllegalStateException: lost",
            "3 success polled");
  }

  @Test
  void aSecretIsNotWrittenThoughTheResultEchoesIt() {
    assertThat(
            show(
                "secret",
                "/chosen/arguments/password",
                "/safety/credential_access",
                "/principal/id"))
        .containsExactly("[REDACTED] true user-7");
    assertThat(jvm.records().lines().toString()).doesNotContain("hunter2");
  }

  @Test
  void entriesThatMatchedNothingAreReportedAndNoOthers() {
    assertThat(result.err().lines().filter(line -> line.contains("matched nothing")))
        .satisfiesExactly(
            typo ->
                assertThat(typo)
                    .contains("deliberate.yaml:11", "#opn", "It has jam, later, login, open"),
            inherited -> assertThat(inherited).contains("#rnu", "It has run"),
            empty -> assertThat(empty).contains("Marker#run", "It has no methods"),
            unqualified ->
                assertThat(unqualified)
                    .contains("deliberate.yaml:13", "Did you mean host.methods.Banks$Vault?"),
            missing -> assertThat(missing).contains("deliberate.yaml:12", "host.methods.Missing"));
  }

  @Test
  void entriesThatGiveTheRulesNoArgumentsAreReportedOnceAndNoOthers() {
    assertThat(result.err().lines().filter(line -> line.contains("no arguments to read")))
        .satisfiesExactly(
            fields ->
                assertThat(fields).contains("deliberate.yaml:14", "no parameters", "run.call"),
            unnamed -> assertThat(unnamed).contains("deliberate.yaml:15", "arg0", "\"parameters\""),
            opaque -> assertThat(opaque).contains("deliberate.yaml:16", "only the types"));
  }

  @Test
  void everyRunValidates() {
    assertThat(jvm.records().seals()).hasSameSizeAs(jvm.records().files());
    jvm.validateAll();
  }

  private static List<String> show(String task, String... pointers) {
    return Records.show(jvm.records().forksOf(task), pointers);
  }

  private static List<String> output(String name) {
    return result
        .out()
        .lines()
        .dropWhile(line -> !line.equals("BEGIN " + name))
        .skip(1)
        .takeWhile(line -> !line.startsWith("BEGIN "))
        .toList();
  }
}
