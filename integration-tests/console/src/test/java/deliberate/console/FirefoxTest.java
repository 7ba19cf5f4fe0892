package deliberate.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import deliberate.console.RunningConsole.Screen;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The console's main flows in Firefox. The other browser tests use Chromium. */
class FirefoxTest {
  private static final String CONFIG =
      """
      policy:
        rules:
          - {id: big-refund, tool: refund, effect: require_approval, reason: Over 500}
          - {id: no-payments, tool: pay, effect: deny}
      decisions:
        claim:
          choices: [replace, refund]
          evidence: {projections: [{key: damaged, from: damaged}]}
          scoring: {refund: [{evidence: damaged, weight: 1}]}
      """;

  private static Browser firefox;
  private static RunningConsole console;
  private static RefundApplication application;
  private static Page page;

  @BeforeAll
  static void start(@TempDir Path folder) throws InterruptedException {
    console = new RunningConsole(folder, Store.FILES, CONFIG);
    application = new RefundApplication(console.jvm());
    firefox = Firefox.start();
    page = console.open(firefox, Screen.DESKTOP);
    assertThat((String) page.evaluate("navigator.userAgent")).contains("Firefox/");
    assertThat(page.context().browser().browserType().name()).isEqualTo("firefox");
  }

  @AfterAll
  static void stop() {
    application.close();
    console.close();
    firefox.close();
  }

  @AfterEach
  void noScriptFailed() {
    assertThat(console.scriptErrors()).isEmpty();
  }

  @Test
  void aPersonSignsOutAndInWithTheToken() {
    visit("/");
    page.getByText("Sign out").click();
    page.locator("header a:text-is('Sign in')").click();
    assertThat(page.locator("h1")).hasText("Sign in");

    page.fill("[name=token]", console.signInLink());
    page.press("[name=token]", "Enter");

    assertThat(page.getByText("Sign out")).isVisible();
  }

  @Test
  void aDenialIsSearchedForAndReplayed() throws Exception {
    assertThat(application.call("look", "B-1", "customer")).isEqualTo("paid");
    assertThat(application.call("pay", "B-2", "customer")).isEqualTo("denied");
    visit("/?tool=pay");
    assertThat(page.locator(".runs li")).hasCount(1);

    visit("/");
    page.keyboard().press("/");
    page.keyboard().type("pay denied");
    page.keyboard().press("Enter");
    assertThat(page).hasURL(Pattern.compile("q=pay"));
    assertThat(page.locator(".runs li")).hasCount(1);
    page.locator(".runs a").first().click();

    assertThat(page.locator(".fork:target")).containsText("Denied by rule no-payments");
  }

  @Test
  void aDoubleClickAnswersOneCallAndKeepsWhatIsTypedOnAnother() throws Exception {
    visit("/approvals");
    Locator first = page.locator("#" + application.call("refund", "A-1", "customer"));
    Locator second = page.locator("#" + application.call("refund", "A-2", "customer"));
    String thirdId = application.call("refund", "A-3", "customer");
    Locator third = page.locator("#" + thirdId);
    third.locator("textarea").fill("Ask the warehouse");

    first.locator("button.primary").dblclick();
    assertThat(first.locator(".ending")).containsText("Approved by");
    second.locator("textarea").fill("Paid already");
    second.locator("button.reject").dblclick();
    assertThat(second.locator(".ending")).containsText("Their reason: Paid already");

    assertThat(page.locator("#refusal")).isHidden();
    assertThat(third.locator("textarea")).hasValue("Ask the warehouse");
    assertThat(application.call("refund", "A-3", "customer")).isEqualTo(thirdId);
    assertThat(third.locator(".badge")).hasText("held");
    assertThat(application.call("refund", "A-1", "customer")).isEqualTo("paid");
    assertThat(first.locator(".outcome")).containsText("Ran and succeeded");
  }

  @Test
  void callsAreHaltedAndResumed() throws Exception {
    visit("/halt");
    page.fill("#halt-all [name=reason]", "A drill");
    page.locator("#halt-all button").dblclick();
    assertThat(page.locator("#switch")).containsText("Calls are halted");
    assertThat(application.awaitEnd("look", "denied")).isTrue();

    page.locator("#on a").click();
    assertThat(page.locator("#resume")).containsText("A drill");
    page.locator("#resume button").click();

    assertThat(page.locator("#switch")).containsText("Calls are running");
    assertThat(application.awaitEnd("look", "paid")).isTrue();
  }

  @Test
  void theLabPlacesACurlyQuoteAndThenDecides() {
    visit("/decisions/lab?name=claim");
    page.fill("[name=state]", "{\n  “damaged”: true\n}");
    page.locator("button[value=run]").click();
    assertThat(page.locator("main [role=alert]"))
        .containsText("line 2, column 3: found a curly quote");

    page.fill("[name=state]", "{\"damaged\": true}");
    page.locator("button[value=run]").click();

    assertThat(page.locator("main")).containsText("refund scores highest");
  }

  private static void visit(String path) {
    Browsers.navigate(page, console.url(path), console.url(path));
  }
}
