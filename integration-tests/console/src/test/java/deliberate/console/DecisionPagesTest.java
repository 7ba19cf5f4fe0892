package deliberate.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.options.ColorScheme;
import deliberate.console.RunningConsole.Screen;
import deliberate.internal.harness.Jvm;
import host.console.DecidingHost;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The history, a decision's page and the lab, in a browser. The tests that change the store come
 * last.
 */
@ParameterizedClass
@EnumSource(Store.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DecisionPagesTest {
  private static final String CONFIG =
      """
      policy:
        rules:
          - {id: frozen-account, tool: payments.refund, when: args.frozen, effect: deny, reason: The account is frozen}
          - {id: large-refund, tool: payments.refund, when: args.amount > 500, effect: require_approval}
          - {id: may-refund, tool: payments.refund, effect: allow}
      decisions:
        refund:
          version: "3"
          objective: Settle a customer's claim
          choices: [refund, replace, decline]
          evidence: {projections: [{key: damaged, from: damaged}, {key: amount, from: amount}]}
          scoring: {refund: [{evidence: damaged, weight: 1}]}
          hybrid_rules: [{when: state.amount >= 5000, then: review, reason: Refunds of 5000 or more need a person}]
          execution: {refund: {capability: payments.refund}}
        incident:
          objective: Choose the safest remediation
          choices: [retry, rollback]
          risk: high
          evidence:
            projections:
              - {key: error-rate-change, from: errorRate, transform: delta, against: previousErrorRate}
              - {key: recent-deployment, from: deploymentAgeMinutes, transform: boolean, lte: 15}
          scoring:
            rollback: [{evidence: error-rate-change, weight: 0.4, when: gt0}, {evidence: recent-deployment, weight: 0.6}]
      """;
  private static final String ROWS = "#decision-rows > li";
  private static final int LAST = Order.DEFAULT + 1;

  /** The words in a table or button that the browser has broken over two lines. */
  private static final String BROKEN_WORDS =
      """
      () => [...document.querySelectorAll("main table, main button")].flatMap((table) => {
        const broken = [];
        const texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) {
          for (const word of texts.currentNode.data.matchAll(/[\\w.]+/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map((box) => Math.round(box.top))).size > 1) broken.push(word[0]);
          }
        }
        return broken;
      })
      """;

  private static RunningConsole console;
  private static Jvm.Running host;

  @Parameter Store store;
  private Page page;

  @BeforeParameterizedClassInvocation
  static void start(Store store, @TempDir Path folder) throws InterruptedException {
    console = new RunningConsole(folder.resolve(store.name()), store, CONFIG);
    host = console.jvm().start(DecidingHost.class);
    host.awaitOutput("READY");
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    host.close();
    console.close();
  }

  @BeforeEach
  void openAWindow() {
    page = console.open(Screen.DESKTOP);
  }

  @AfterEach
  void noScriptFailed() {
    console.endTest();
  }

  @Test
  void theHistoryPagesThroughEveryDecisionOnce() {
    visit("/decisions");
    assertThat(page.locator("#decision-count")).hasText("113 decisions");
    List<Object> ids = new ArrayList<>(rowIds());
    for (int older = 0; older < 2; older++) {
      visit(page.getAttribute("[rel=next]", "href"));
      ids.addAll(rowIds());
    }
    assertThat(ids).hasSize(113).doesNotHaveDuplicates();
    assertThat(page.locator("[rel=next]")).hasCount(0);
    assertThat(page.locator("#trends"))
        .containsText(
            "right in 7 of 10 evaluated decisions (70%), with a mean confidence of 100%. So it has been too sure.");
  }

  @Test
  void theHistoryIsFilteredAndCountsItsMatches() {
    visit("/decisions");
    page.fill("[name=definition]", "Refund");
    page.selectOption("[name=status]", "completed");
    page.fill("[name=since]", "1h");
    page.press("[name=since]", "Enter");
    assertThat(page.locator("#decision-count")).containsText("105 of 113 decisions match since");
    page.click("[rel=next]");
    page.waitForURL(Pattern.compile("before="));
    assertThat(page.locator("[name=status]")).hasValue("completed");
    assertThat(page.locator(ROWS + ".fine")).hasCount(50);

    visit("/decisions?q=%22bank+is+OFFLINE%22+refund");
    assertThat(page.locator("#decision-count")).hasText("1 of 113 decisions matches");
    visit("/decisions?q=refund+pending");
    assertThat(page.locator(ROWS + " .badge"))
        .hasText(new String[] {"held", "held", "held", "held"});
    visit("/decisions?status=failure&q=error");
    assertThat(page.locator(ROWS)).containsText("bank is offline");
    visit("/decisions?until=2020-01-01");
    assertThat(page.locator("main")).containsText("No decision matches");
    assertThat(visit("/decisions?status=green").status()).isEqualTo(400);
    assertThat(page.locator("main [role=alert]")).containsText("is not one of held, approved");
  }

  @Test
  void aDecisionWhoseHandlerThrewIsNotGreen() {
    visit("/decisions?status=failed");
    assertThat(page.locator(ROWS)).hasClass("failed");
    page.click(ROWS + " a");
    assertThat(page.locator("#outcome .badge")).hasText("failed");
    assertThat(page.locator("#outcome")).containsText("the bank is offline");
    assertThat(page.locator("#flow")).containsText("gate → payments.refund → failed");
    assertThat(page.locator("#decision .fine")).hasCount(0);

    page.click("#outcome [href^='/replay/']");
    assertThat(page.locator(".fork:has(:target) .chosen")).isInViewport();
  }

  @Test
  void aDecisionGivesItsTimeDefinitionRunAndApproval() {
    openClaim(6000);
    assertThat(page.locator("#outcome"))
        .containsText(Pattern.compile("Made\\s*\\d{4}-\\d\\d-\\d\\d [\\d:]{8} UTC"));
    assertThat(page.locator("#outcome")).containsText("refund, version 3");
    String run = page.getAttribute("#outcome [href^='/replay/']", "href");
    page.click("#outcome [href^='/approvals/']");
    assertThat(page.locator("article.approval")).containsText("6000");
    visit(run);
    page.locator(".fork:has(:target)").getByText("How this decision was made").click();
    assertThat(page.locator("#decision")).containsText("amount: 6000");
  }

  @Test
  void aDecisionShowsHowItsConfidenceCameAboutAndThePathItTook() {
    visit("/decisions?definition=incident");
    page.click(ROWS + " a");
    assertThat(page.locator("#confidence td:nth-child(2)"))
        .hasText(new String[] {"", "× 0.92", "× 0.80", "× 0.80"});
    assertThat(page.locator("#confidence td:nth-child(3)"))
        .hasText(new String[] {"0.40", "0.368", "0.294", "0.235"});
    assertThat(page.locator("#flow g.taken").last()).hasText("a person");
    assertThat(page.locator("#flow path.taken"))
        .hasCount(page.locator("#flow g.taken").count() - 1);
  }

  @Test
  void theSameEvidenceMeansTheSameValues() {
    openClaim(13);
    assertThat(page.locator("#alike")).containsText("No other decision");
    visit("/decisions?status=succeeded");
    page.locator(ROWS + " a").first().click();
    assertThat(page.locator("#alike li")).hasCount(1);
    assertThat(page.locator("#alike li")).containsText("refunded 40");
  }

  @Test
  void theLabStartsFromAnExampleAndShowsItsDefinition() {
    visit("/decisions/lab");
    assertThat(page.locator("#definition li"))
        .containsText(
            new String[] {
              "refund: +1.0 if damaged holds",
              "replace",
              "decline",
              "state.amount >= 5000",
              "frozen-account denies it if args.frozen"
            });
    press("run");
    assertThat(page.locator("#outcome .badge")).hasText("completed");

    page.selectOption("[name=name]", "incident");
    press("example");
    assertThat(page.locator("[name=state]")).hasValue(Pattern.compile("deploymentAgeMinutes"));
    press("run");
    assertThat(page.locator("#outcome h2")).hasText("rollback");

    page.selectOption("[name=name]", "refund");
    press("run");
    assertThat(page.locator("[name=state]")).hasValue(Pattern.compile("damaged"));
    assertThat(page.locator("select[name=name]").boundingBox().x)
        .isEqualTo(page.locator("[name=state]").boundingBox().x);
    page.fill("[name=state]", "{\"mine\": 1}");
    page.selectOption("[name=name]", "incident");
    press("run");
    assertThat(page.locator("[name=state]")).hasValue("{\"mine\": 1}");
  }

  @Test
  void theLabPostsALargeStateForAReaderWhoHasNotSignedIn() {
    page.context().clearCookies();
    visit("/decisions/lab");
    page.fill(
        "[name=state]",
        claim(40, false).replace("}", ", \"note\": \"" + "é, word ".repeat(32_000) + "\"}"));
    assertThat(press("run").status()).isEqualTo(200);
    assertThat(page.locator("#outcome .badge")).hasText("completed");
    assertThat(page.url()).doesNotContain("?");
  }

  @Test
  void theLabShowsWhatTheGateWouldSay() {
    visit("/decisions/lab");
    page.fill("[name=state]", claim(40, true));
    press("run");
    assertThat(page.locator("#outcome .badge")).hasText("denied");
    assertThat(page.locator("#outcome"))
        .containsText("by rule frozen-account: The account is frozen");
    press("compare");
    assertThat(page.locator("#result .badge").first()).hasText("denied");
    page.fill("[name=state]", claim(900, false));
    press("run");
    assertThat(page.locator("#outcome .badge")).hasText("held");
  }

  @Test
  void compareCountsOnlyAProviderThatWasAskedAndHadABasis() {
    visit("/decisions/lab");
    press("compare");
    assertThat(page.locator("#result > h2")).hasText("They agree");
    page.selectOption("[name=strategy]", "rules");
    press("compare");
    assertThat(page.locator("#result > h2")).containsText("They cannot be compared");
    assertThat(page.locator("#result")).containsText("it was not asked");
    page.selectOption("[name=strategy]", "auto");
    page.fill("[name=state]", "{\"damaged\": false, \"amount\": 5}");
    press("compare");
    assertThat(page.locator("#result > h2"))
        .hasText("They cannot be compared: native gave no answer that counts");
  }

  @Test
  void onAPhoneTheLabsErrorIsInViewAndTheStateIsKept() {
    page = console.open(Screen.PHONE);
    visit("/decisions/lab");
    String typed = "\n\n{“amount”: 5}";
    page.fill("[name=state]", typed);
    assertThat(press("run").status()).isEqualTo(400);
    assertThat(page.locator("main [role=alert]")).isInViewport();
    assertThat(page.locator("main [role=alert]")).containsText("line 3");
    assertThat(page.locator("[name=state]")).hasValue(typed);
  }

  @Test
  @Order(LAST)
  void anAnswerShowsBeforeTheApplicationResumesItsDecision() {
    Page watching = console.open(Screen.DESKTOP);
    watching.navigate(console.url("/decisions?q=%22amount:+6000%22"));
    assertThat(watching.locator(ROWS + " .badge")).hasText("held");

    answer(6000, "Reject", "No photo", null);
    answer(7000, "Approve", "Cheaper", "replace");
    answer(900, "Reject", "Paid already", null);
    answer(8000, "Reject", "Over budget", null);

    assertThat(watching.locator(ROWS + " .badge")).containsText("rejected");
    assertThat(watching.locator(ROWS))
        .containsText(Pattern.compile("Rejected by .+: No photo. Nothing ran"));
    openClaim(7000);
    assertThat(page.locator("#outcome h2")).hasText("replace");
    assertThat(page.locator("#outcome"))
        .containsText("who chose replace in place of the judge's refund: Cheaper");
    openClaim(900);
    assertThat(page.locator("#outcome"))
        .containsText(
            Pattern.compile(
                "rule large-refund held the call, and it was rejected by .+: Paid already"));
    assertThat(page.locator("#flow")).containsText("policy → gate → held for a person → denied");
    openClaim(8000);
    assertThat(page.locator("#outcome li"))
        .containsText(
            new String[] {"Approved by ann (unverified): A good customer", "Over budget"});
    assertThat(page.locator("#decision")).not().containsText("pending");
    visit("/decisions?q=refund+refused");
    assertThat(page.locator(ROWS)).hasCount(3);
    visit("/decisions?status=rejected");
    assertThat(page.locator(ROWS)).hasCount(3);
  }

  @Test
  @Order(LAST + 1)
  void theHistoryLearnsOfANewDecisionAndMovesNoRow() throws IOException {
    visit("/decisions");
    List<?> before = rowIds();
    host.process().getOutputStream().write('\n');
    host.process().getOutputStream().flush();

    assertThat(page.locator("#decision-count")).containsText("114 decisions");
    assertThat(rowIds()).isEqualTo(before);
    page.click("#show-new");
    assertThat(page.locator(ROWS).first()).containsText("refunded 77");
  }

  @Test
  @Order(LAST + 2)
  void eachPageIsAccessibleAndOnAPhoneNoWordInATableIsBroken() {
    for (Screen screen : Screen.values()) {
      page = console.open(screen);
      visit("/decisions?since=1h&q=%22amount:+10%22");
      checkInBothSchemes("history", screen);
      openClaim(8000);
      checkInBothSchemes("decision", screen);
      visit("/decisions/lab");
      press("run");
      checkInBothSchemes("lab", screen);
      press("compare");
      checkInBothSchemes("compare", screen);
    }
  }

  @Test
  @Order(LAST + 3)
  void aHaltVoidsAWaitingDecisionAndDeniesATrial() {
    console.jvm().cli("halt", "--as", "ops").ok();

    visit("/decisions?definition=incident");
    assertThat(page.locator(ROWS + " .badge")).hasText("voided");
    visit("/decisions/lab");
    assertThat(page.locator("#alerts")).containsText("ops");
    press("run");
    assertThat(page.locator("#outcome .badge")).hasText("denied");
    assertThat(page.locator("#outcome")).containsText("halted by ops");
  }

  private void checkInBothSchemes(String name, Screen screen) {
    assertThat((List<?>) page.evaluate(BROKEN_WORDS)).as(name).isEmpty();
    assertThat(page.evaluate("document.documentElement.scrollWidth"))
        .as(name)
        .isEqualTo(screen.width);
    // The markup is the same on both stores, and axe-core is slow.
    for (ColorScheme scheme :
        store == Store.FILES
            ? List.of(ColorScheme.LIGHT, ColorScheme.DARK)
            : List.<ColorScheme>of()) {
      page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
      Accessibility.assertNoSeriousFinding(page);
    }
  }

  private void answer(int amount, String button, String reason, String choice) {
    openClaim(amount);
    visit(page.locator("#outcome [href^='/approvals/']").last().getAttribute("href"));
    page.fill("[name=reason]", reason);
    if (choice != null) {
      page.selectOption("[name=choice]", choice);
    }
    Locator answer = page.locator("article button", new Page.LocatorOptions().setHasText(button));
    page.waitForResponse(response -> response.request().method().equals("POST"), answer::click);
    assertThat(page.locator("article.approval")).containsText(reason);
  }

  /** The newest that matches, which is the claim itself and not a longer amount. */
  private void openClaim(int amount) {
    visit("/decisions?q=%22amount:+" + amount + "%22");
    visit(page.locator(ROWS + " a").first().getAttribute("href"));
  }

  private Response visit(String path) {
    return page.navigate(console.url(path));
  }

  @SuppressWarnings("deprecation") // The address stays the same, so waitForURL cannot tell.
  private Response press(String button) {
    return page.waitForNavigation(() -> page.click("button[value=" + button + "]"));
  }

  private List<?> rowIds() {
    return (List<?>) page.locator(ROWS).evaluateAll("rows => rows.map((row) => row.id)");
  }

  private static String claim(int amount, boolean frozen) {
    return "{\"damaged\": true, \"amount\": %d, \"frozen\": %b}".formatted(amount, frozen);
  }
}
