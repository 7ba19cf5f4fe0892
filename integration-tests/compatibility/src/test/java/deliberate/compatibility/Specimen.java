package deliberate.compatibility;

import deliberate.api.Answer;
import deliberate.api.Approvals;
import deliberate.api.Decision;
import deliberate.api.Outcome;
import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.api.Verdict;
import deliberate.decision.DecisionRequest;
import deliberate.decision.Decisions;
import deliberate.decision.Providers;
import deliberate.evidence.Evidence;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.link.EngineApi;
import deliberate.internal.link.EngineLink;
import deliberate.internal.notice.Notices;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/** Writes one of each stored thing, for a new release's golden folder; its README says how. */
public final class Specimen {
  static final Clock CLOCK = Clock.fixed(Instant.parse("2026-12-25T12:00:00Z"), ZoneOffset.UTC);
  static final String KEY = "a key for golden files, which guards nothing";
  static final Principal CUSTOMER = Principal.of("customer-7", "member").withTenant("north");

  private static final String CONFIG =
      """
      dir: data
      journal: {signing_key: signer.key}
      store: {%s key: "%s"}
      approvals: {cli: false}
      tools: {wire: {irreversible: true}}
      policy:
        rules:
          - {id: daily, tool: gift, limit: {sum: args.amount, max: 100, per: 24h}, effect: deny}
          - {id: once, tool: coupon, limit: {max: 1, per: conversation}, effect: deny}
          - id: gifted
            tool: complain
            when: history.exists(call, call.tool == 'gift' && call.args.amount == 60)
            effect: deny
          - {id: may-pay, tool: payout, effect: allow}
      decisions:
        remedy:
          version: "2"
          objective: Choose a remedy
          choices: [retry, refund]
          risk: high
          evidence: {projections: [{key: lateness, from: late_days}]}
          execution: {refund: {capability: payout}}
      """;

  private Specimen() {}

  /** Takes a PostgreSQL URL, or nothing for the file store. It dies with a call in flight. */
  public static void main(String[] args) throws IOException {
    Path home = Path.of("").toAbsolutePath();
    Evidence.generateKeys(home.resolve("signer"));
    Engine engine = engine(home, args.length == 0 ? null : args[0]);
    engine.joinStore();
    EngineApi api = engine.api(Specimen.class);
    try (Run run =
        api.startRun("Settle order 17 – größer").principal(CUSTOMER).conversation("c1")) {
      run.recordDeliberation(
          Decision.of("send a gift", "It came late").withTool("gift").ruledOut("refund", "Kept"));
      // Long enough to be compressed in the history.
      String note = "Sorry for the delay. ".repeat(60);
      run.call(ToolCall.of("gift", Map.of("amount", 60, "note", note)), () -> "sent");
      run.call(ToolCall.of("coupon", "{}"), () -> "issued");
      Approvals approvals = api.approvals();
      Verdict.Hold why = new Verdict.Hold("review", "Large", "@finance");
      approvals.hold(refund(700), why, List.of());
      approvals.answer(approvals.hold(refund(800), why, List.of()).id(), Answer.approve("lead"));
      approvals.answer(
          approvals.hold(refund(900), why, List.of()).id(), Answer.reject("lead", "Too much"));
      for (double confidence : new double[] {0.97, 0.2}) {
        decisions(api, confidence)
            .decide(
                DecisionRequest.named("remedy")
                    .agent("support")
                    .state(Map.of("late_days", 3))
                    .provider("mock"));
      }
      run.end(Outcome.success("Settled"));
    }
    if (args.length == 0) {
      Evidence.export(home.resolve("data"))
          .sign(home.resolve("signer.key"), "golden")
          .writeTo(home.resolve("pack"));
    } else {
      engine.recoverAll();
    }
    api.startRun("Pay the supplier")
        .call(
            ToolCall.of("wire", Map.of("amount", 5)),
            () -> {
              Runtime.getRuntime().halt(0);
              return "never";
            });
  }

  static Engine engine(Path home, String url) {
    String yaml = CONFIG.formatted(url == null ? "" : "url: \"" + url + "\",", KEY);
    return new Engine(ConfigLoader.parse(yaml, home), CLOCK, Notices.toStderr());
  }

  static Decisions decisions(EngineApi api, double confidence) {
    Decisions.Builder builder =
        Decisions.builder()
            .clock(CLOCK)
            .provider(Providers.mock("retry", confidence))
            .shadow(Providers.mock("refund", 0.5))
            .capability("payout", call -> "paid for " + call.state());
    return EngineLink.using(api, builder::build);
  }

  static ToolCall gift(int amount) {
    return ToolCall.of("gift", Map.of("amount", amount));
  }

  static ToolCall refund(int amount) {
    return ToolCall.of("refund", Map.of("amount", amount));
  }
}
