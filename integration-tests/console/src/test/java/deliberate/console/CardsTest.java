package deliberate.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.FormData;
import com.microsoft.playwright.options.RequestOptions;
import deliberate.console.RunningConsole.Screen;
import deliberate.internal.harness.ScriptedModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What an approval's card says, before and after it is closed, and what bad JSON is told. */
@ParameterizedClass
@EnumSource(Store.class)
class CardsTest {
  private static final String TOKEN = "a-token-that-only-ann-knows";
  private static final String CONFIG =
      """
      console: {users: [{name: ann, role: approver, groups: [finance], token_sha256: '%s'}]}
      policy:
        rules:
          - {id: big-refund, tool: refund, effect: require_approval, reason: Over 500, assignee: '@finance'}
          - {id: gifts, tool: gift, effect: require_approval, reason: A gift, assignee: '@finanse'}
      decisions:
        claim: {choices: [refund, replace], execution: {refund: {hitl: true}}, scoring: {refund: [{evidence: damaged, weight: 1}]}, evidence: {projections: [{key: damaged, from: damaged}]}}
      """;
  private static final String AT = " at [-\\d]{10} [:\\d]{8} UTC";

  private static RunningConsole console;
  private static RefundApplication application;
  private static Page page;

  @Parameter Store store;

  @BeforeParameterizedClassInvocation
  static void start(Store store, @TempDir Path folder) throws Exception {
    byte[] hash = MessageDigest.getInstance("SHA-256").digest(TOKEN.getBytes(UTF_8));
    Path home = Files.createDirectory(folder.resolve(store.name()));
    console = new RunningConsole(home, store, CONFIG.formatted(HexFormat.of().formatHex(hash)));
    application = new RefundApplication(console.jvm());
    page = console.open(Screen.DESKTOP, TOKEN);
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    application.close();
    console.close();
  }

  @AfterEach
  void noScriptFailed() {
    page.setViewportSize(Screen.DESKTOP.width, Screen.DESKTOP.height);
    assertThat(console.scriptErrors()).isEmpty();
  }

  @Test
  void anApprovedCardFollowsItsCallAndLinksToEachRun() throws Exception {
    String id = application.call("refund", "A-1", "customer");
    Locator card = open(id);
    assertThat(card.locator(".badge")).hasText("held");
    assertThat(card.locator(".assignee-warning")).hasCount(0);
    answer(id, "Approve", "The <b>photos</b> are clear");
    assertThat(card).containsText(Pattern.compile("Approved by ann" + AT));
    assertThat(card).containsText("Their reason: The <b>photos</b> are clear");
    assertThat(card).containsText("The call has not run yet");

    assertThat(application.call("refund", "A-1", "customer")).isEqualTo("paid");

    assertThat(card.locator(".outcome")).containsText("Ran and succeeded");
    checkEveryLook();
    follow(id, "The hold's run", "big-refund");
    follow(id, "The answer's run", "photos</b> are clear");
    follow(id, "The execution's run", "paid");
  }

  @Test
  void anApprovedCallThatFailedIsNotGreen() throws Exception {
    String id = application.call("refund", "broken", "customer");
    answer(id, "Approve", "");
    assertThat(application.call("refund", "broken", "customer")).isEqualTo("failed");

    Locator card = open(id);
    assertThat(card.locator(".outcome"))
        .containsText(Pattern.compile("Ran and failed.*bank is closed"));
    assertThat(card).containsClass("failed");
  }

  @Test
  void onesOwnCallOffersOnlyRejectAndSaysWhy() throws Exception {
    String id = application.call("refund", "A-2", "Ann@example.com");
    Locator card = open(id);
    assertThat(card.locator("button")).hasText(new String[] {"Reject"});
    assertThat(card).containsText("This call was made for you, so someone else must approve it");

    answer(id, "Reject", "Asked in error");

    assertThat(card).containsText(Pattern.compile("Rejected by ann" + AT));
    assertThat(card).containsText("Their reason: Asked in error");
    assertThat(card).containsText("The call did not run.");
  }

  @Test
  void anAssigneeThatNamesNobodyIsWarnedOf() throws Exception {
    Locator card = open(application.call("gift", "A-3", "ann"));
    assertThat(card.locator(".assignee-warning"))
        .containsText("is named @finanse, so any approver can answer");
    checkEveryLook();
  }

  @Test
  void aLateAnswerNamesTheCallAndAVoidedCardSaysThatItDidNotRun() throws Exception {
    String id = application.call("refund", "A-4", "customer");
    Locator card = open(id);
    String csrf = card.locator("[name=csrf]").inputValue();

    console.jvm().cli("halt", "--tool", "refund").ok();
    console.jvm().cli("unhalt", "--tool", "refund").ok();

    assertThat(card.locator(".badge")).hasText("voided");
    assertThat(card)
        .containsText(Pattern.compile("Voided" + AT + " by a halt. The call did not run."));
    var form = FormData.create().set("csrf", csrf);
    var late =
        page.request()
            .post(
                console.url("/approvals/" + id + "/approve"),
                RequestOptions.create().setForm(form));
    assertThat(late.status()).isEqualTo(409);
    assertThat(late.text()).containsPattern("refund\\(order=.*A-4.*\\) was voided by a halt");
  }

  @Test
  void anOverrideShowsTheJudgesChoiceAndThePersons() throws Exception {
    Files.writeString(console.jvm().folder().resolve("claim.json"), "{\"damaged\": true}");
    String decided =
        console
            .jvm()
            .cli("decision", "run", "--name", "claim", "--state", "claim.json", "--json")
            .out();
    String id = ScriptedModel.parse(decided).findValue("approval_id").asText();
    Locator card = open(id);
    card.locator("[name=choice]").selectOption("replace");
    card.getByText("Approve", new Locator.GetByTextOptions().setExact(true)).click();

    assertThat(card).containsText("The judge chose refund, and ann overrode it with replace.");
    open(id);
    checkEveryLook();
    card.locator("a:text-is('The decision')").click();
    assertThat(page).hasURL(Pattern.compile("/decisions/dec_"));
  }

  @Test
  void aStateWithACurlyQuoteIsPlacedAndNotQuoted() {
    page.navigate(console.url("/decisions/lab?name=claim"));
    page.fill("[name=state]", "\n{\n  \"password\": “hunter2”\n}");
    page.locator("button[value=run]").click();

    Locator complaint = page.locator("main [role=alert]");
    assertThat(complaint).containsText("line 3, column 15: found a curly quote; replace it");
    assertThat(complaint).not().containsText("hunter2");
  }

  private Locator open(String id) {
    page.navigate(console.url("/approvals/" + id));
    return page.locator("#" + id);
  }

  private void answer(String id, String button, String reason) {
    Locator card = open(id);
    card.locator("[name=reason]").fill(reason);
    card.locator("button:text-is('" + button + "')").click();
    assertThat(card.locator(".ending")).isVisible();
  }

  private void follow(String id, String link, String textThere) {
    open(id).getByText(link).click();
    assertThat(page).hasURL(Pattern.compile("/replay/.*#"));
    assertThat(page.locator(":target")).containsText(textThere);
  }

  /** The markup is the same on both stores, so one is enough. */
  private void checkEveryLook() {
    if (store != Store.FILES) {
      return;
    }
    for (Screen screen : Screen.values()) {
      page.setViewportSize(screen.width, screen.height);
      for (ColorScheme scheme : new ColorScheme[] {ColorScheme.DARK, ColorScheme.LIGHT}) {
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
        Accessibility.assertNoSeriousFinding(page);
      }
      assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(screen.width);
    }
  }
}
