package deliberate.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static deliberate.console.RunningConsole.Screen.DESKTOP;
import static deliberate.console.RunningConsole.Screen.PHONE;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.FormData;
import deliberate.console.RunningConsole.Screen;
import deliberate.internal.postgres.server.PrivatePostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** An open page claims only what it knows. */
@ParameterizedClass
@EnumSource(Store.class)
class HonestPagesTest extends AtALiveDesk {
  @Test
  void aHaltShowsOnEveryPageAndOnlyPagesThatUpdateSayLive() throws Exception {
    desk.prompt("call look 1");
    Page first = desk.console.open(DESKTOP);
    List<Page> pages = new ArrayList<>();
    for (String path : List.of("/fleet", "/ledger", "/decisions", "/?q=order", "/no-such-page")) {
      Page page = first.context().newPage();
      page.onPageError(desk.console.scriptErrors()::add);
      page.navigate(desk.console.url(path));
      boolean updates = page.locator("main [data-live]").count() > 0;
      assertThat(page.locator("#link")).hasText(updates ? "Live" : "Not updating");
      page.locator("main").selectText();
      pages.add(page);
    }
    assertThat(pages.get(0).locator("#link")).hasText("Live");
    assertThat(pages.get(4).locator("#link")).hasText("Not updating");

    desk.turn("/halt", "look", "");
    desk.turn("/halt", "", "Payments are failing");

    for (Page page : pages) {
      assertThat(page.locator("#all-halted")).containsText("Payments are failing");
      assertThat(page.locator("#all-halted")).isInViewport();
      assertThat(page.locator("#some-halted")).isHidden();
      assertThat(page.title()).startsWith("Halted");
    }
  }

  @Test
  void theInboxUpdatesWhileTextIsSelected() throws Exception {
    desk.prompt("call refund 1");
    Page page = desk.open(DESKTOP, "/approvals");
    page.locator(".because").selectText();

    desk.prompt("call refund 1");

    assertThat(page.locator(".approval")).hasCount(2);
    assertThat(page.locator("#waiting")).hasText("2");
    assertThat(page.evaluate("getSelection().toString()")).isEqualTo("Over 500");
  }

  @Test
  void aReaderWhoNeverSignedInIsNotToldThatTheyAreSignedOut() throws Exception {
    Page page = desk.open(DESKTOP, "/approvals");
    page.context().clearCookies();
    page.reload();

    for (int held = 1; held <= 2; held++) {
      desk.prompt("call refund 1");
      assertThat(page.locator(".approval")).hasCount(held);
    }
    assertThat(page.locator("#link")).hasText("Live");
  }

  @Test
  void theSecondPageKeepsItsCallsWhenThoseOnTheFirstAreAnswered() throws Exception {
    desk.prompt("call refund 27");
    Page page = desk.open(DESKTOP, "/approvals");
    page.getByText("2 newer").click();
    assertThat(page.locator("#pager")).containsText("25 older");

    desk.prompt("reject bob 6");

    assertThat(page.locator("#pager")).containsText("21 calls waiting");
    assertThat(page.locator(".approval .badge")).hasText(new String[] {"held", "held"});
    page.locator(".approval .reject").first().click();
    assertThat(page.locator(".approval .badge")).hasText(new String[] {"rejected", "held"});
    page.navigate(desk.console.url("/approvals?page=2"));
    assertThat(page.locator(".approval")).hasCount(20);
  }

  @Test
  void aSignOutAndARestartAreShownAndWhatWasTypedOutlastsThem() throws Exception {
    desk.prompt("call refund 2");
    Page page = desk.open(DESKTOP, "/approvals");
    Locator reasons = page.locator("textarea");
    reasons.first().fill("Photos checked");
    reasons.last().fill("Ask the warehouse");
    Page otherTab = page.context().newPage();
    otherTab.navigate(desk.console.url("/ledger"));

    otherTab.getByText("Sign out").click();

    assertThat(page.locator("#link")).hasText("Signed out");
    assertThat(page.locator("#who")).hasText("Sign in");
    page.locator(".approval .primary").first().click();
    assertThat(page.locator("#refusal")).containsText("not taken");
    signInAgain(page);
    assertThat(page.locator(".approval:target .callout")).containsText("You pressed Approve");

    desk.console.restart(() -> assertThat(page.locator("#link")).hasText("Offline"));

    assertThat(page.locator("#link")).hasText("Signed out");
    signInAgain(page);
    assertThat(reasons.last()).hasValue("Ask the warehouse");
    assertThat(desk.waiting()).isEqualTo(2);
    page.locator(".approval .primary").first().click();
    assertThat(page.locator(".actions").first()).containsText("Their reason: Photos checked");
  }

  @Test
  void withoutAScriptAnAnswerSentAfterASignOutIsFilledInAgain() throws Exception {
    desk.prompt("call refund 1");
    var options = new Browser.NewContextOptions().setJavaScriptEnabled(false);
    try (BrowserContext visitor = Chromium.shared().newContext(options)) {
      Page page = visitor.newPage();
      page.navigate(desk.console.signInLink());
      page.navigate(desk.console.url("/approvals"));
      page.fill("textarea", "Prüfung: <b>100%</b> & more");
      visitor.clearCookies();

      page.locator(".reject").click();
      page.fill("[name=token]", desk.console.signInLink());
      page.press("[name=token]", "Enter");

      assertThat(page.locator(".approval:target")).containsText("You pressed Reject");
      assertThat(page.locator("textarea")).hasValue("Prüfung: <b>100%</b> & more");
      assertThat(desk.waiting()).isEqualTo(1);
    }
  }

  @Test
  void anOutageReadsNeitherAsAnEmptyInboxNorAsRunningAndPagesComeBackAfterIt() throws Exception {
    Page inbox = desk.open(DESKTOP, "/approvals");
    Page halt = desk.open(DESKTOP, "/halt");
    Page late = inbox.context().newPage();
    assertThat(inbox.getByText("No call is waiting")).isVisible();

    AutoCloseable outage = beginOutage();
    try (outage) {
      for (Page page : List.of(inbox, halt)) {
        assertThat(page.locator("#link")).hasText("Outage");
        assertThat(page.locator("#outage")).containsText("It is not known which calls are held");
      }
      assertThat(inbox.getByText("No call is waiting")).isHidden();
      assertThat(halt.getByText("Calls are running")).isHidden();
      assertThat(inbox.locator("#who")).not().containsText("Sign in");
      late.navigate(desk.console.url("/approvals"));
      assertThat(late.locator("#outage")).isVisible();
      assertThat(late.getByText("No call is waiting")).isHidden();
      String answer = "/approvals/apr_" + "0".repeat(20) + "/approve";
      assertThat(desk.post(answer, FormData.create()).text()).contains("may not have been taken");
    }

    for (Page page : List.of(inbox, late)) {
      assertThat(page.getByText("No call is waiting")).isVisible();
      assertThat(page.locator("#link")).hasText("Live");
    }
  }

  @Test
  void aHaltThatMeetsAFailureIsSaidToBeInDoubtAndKeepsItsReason() {
    Page page = desk.open(PHONE, "/halt");
    page.route("**/halt", post -> post.fulfill(new Route.FulfillOptions().setStatus(502)));
    page.fill("#halt-all [name=reason]", "Payments are failing");

    page.getByText("Halt every call").tap();

    assertThat(page.locator("#refusal")).containsText("“Halt every call” may not have been taken");
    assertThat(page.locator("#halt-all [name=reason]")).hasValue("Payments are failing");
  }

  @Test
  void pagesFitTheScreenWithEveryTabAndPassAxe() throws Exception {
    desk.prompt("call refund 2");
    desk.turn("/halt", "look", "It returns stale prices");
    for (Screen screen : Screen.values()) {
      Page page = desk.open(screen, "/halt");
      String resume = page.locator("#on a").getAttribute("href");
      for (String path :
          List.of("/approvals", "/halt", resume, "/fleet", "/ledger", "/signin", "/nowhere")) {
        page.navigate(desk.console.url(path));
        assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(screen.width);
        for (Locator tab : page.locator(".top nav a").all()) {
          assertThat(tab.boundingBox().x + tab.boundingBox().width).isLessThan(screen.width);
        }
        // The markup is the same on both stores, so each checks one colour scheme.
        ColorScheme scheme = store == Store.FILES ? ColorScheme.LIGHT : ColorScheme.DARK;
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
        Accessibility.assertNoSeriousFinding(page);
      }
    }
  }

  /** PostgreSQL hangs; the folder of files turns into something that cannot be listed. */
  private AutoCloseable beginOutage() throws Exception {
    if (store == Store.POSTGRES) {
      return PrivatePostgres.shared().pause();
    }
    Path folder = desk.console.jvm().folder().resolve(".deliberate/store");
    Path aside = Files.move(folder, folder.resolveSibling("aside"));
    Files.writeString(folder, "");
    return () -> {
      Files.delete(folder);
      Files.move(aside, folder);
    };
  }

  private static void signInAgain(Page page) {
    page.getByText("Sign in again").click();
    page.fill("[name=token]", desk.console.signInLink());
    page.press("[name=token]", "Enter");
  }
}
