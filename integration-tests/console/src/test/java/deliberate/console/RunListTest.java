package deliberate.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import deliberate.console.RunningConsole.Screen;
import deliberate.internal.harness.Jvm;
import host.console.BusyDayHost;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The list of runs, its filters and its chart. */
@ParameterizedClass
@EnumSource(Store.class)
class RunListTest {
  private static final String POLICY =
      """
      policy:
        rules:
          - {id: big-refund, tool: refund, effect: require_approval, reason: Refunds need a person}
          - {id: no-drop, tool: drop_table, effect: deny, reason: Tables are never dropped}
      """;
  private static final String BATCH = "Tidy the orders database overnight";
  private static final String REJECTED = "My espresso machine arrived broken";
  private static final String WAITING = "The boiler is fine, but the lid is cracked";
  private static final String FAILED = "Send the weekly report";

  private static RunningConsole console;
  private static Jvm.Running host;

  @Parameter Store store;
  private Page page;

  @BeforeParameterizedClassInvocation
  static void start(Store store, @TempDir Path folder) throws Exception {
    console = new RunningConsole(folder, store, POLICY);
    host = console.jvm().start(BusyDayHost.class);
    host.awaitOutput("READY");
    Page page = console.open(Screen.DESKTOP);
    assertThat(page.locator(".totals .stopped b")).hasText("1");
    assertThat(page.locator("#run-count")).containsText("34 runs");
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    host.close();
    console.close();
  }

  @BeforeEach
  void openWindow() {
    page = console.open(Screen.DESKTOP);
  }

  @AfterEach
  void closeWindows() {
    console.endTest();
  }

  @Test
  void verdictWordsPhrasesAndRuledOutOptionsAreFound() {
    assertThat(search("refund refused")).containsExactly("A held call was rejected", REJECTED);
    assertThat(search("A-1042 rejected")).contains(REJECTED);
    assertThat(search("refund approved")).contains("The kettle never came").hasSize(2);
    assertThat(search("refund pending")).containsExactly(WAITING);
    assertThat(search("table refused")).containsExactly(BATCH);
    assertThat(search("report failed")).containsExactly(FAILED);
    assertThat(search("cracked boiler")).containsExactly(WAITING, REJECTED);
    assertThat(search("“Cracked boiler”")).containsExactly(REJECTED);
    assertThat(search("replacement \"out of stock\"")).containsExactly(REJECTED);
    assertThat(search("table lock")).as("no part of a verdict's word").isEmpty();
  }

  @Test
  void aFreshDenialInALongRunStandsAboveNewerRuns() {
    assertThat(list("?status=blocked")).startsWith(BATCH, WAITING);
    assertThat(list("")).containsSubsequence(BATCH, FAILED, REJECTED);
    assertThat(row(BATCH).locator(".badge")).hasText("denied");
    assertThat(list("?tool=look_up")).as("its look-up is the oldest").doesNotContain(BATCH);
    page.click("[rel=next]");
    assertThat(page.locator(".runs li").last()).containsText(BATCH);
  }

  @Test
  void aHeldCallShowsHowItEndedHereAndInTheTerminal() {
    assertThat(row(REJECTED).locator(".badge")).hasText("rejected");
    assertThat(row(REJECTED)).containsText("Offer a repair first. It never ran.");
    assertThat(row("A held call was rejected")).containsText("refund");
    assertThat(row("A held call was rejected")).containsText("A-1042");
    assertThat(row("The kettle never came")).containsText("Ran and succeeded");
    assertThat(row(WAITING).locator(".badge")).hasText("held");
    assertThat(page.locator(".runs"))
        .not()
        .containsText(Pattern.compile("pending|blocked|apr_", Pattern.CASE_INSENSITIVE));

    assertThat(console.jvm().cli("runs", "--since", "yesterday").ok().out())
        .contains("Offer a repair first. It never ran.", "Rejected: refund", "00:00:00 UTC")
        .contains("the run ended in failure")
        .doesNotContain("pending", "blocked", "apr_");
  }

  @Test
  void aRunThatEndedInFailureIsNotGreenAndIsFoundByThatStatus() {
    assertThat(row(FAILED)).hasClass("failed");
    assertThat(row(FAILED)).containsText("The mail server is down");
    assertThat(list("?status=failure&user=reporter")).containsExactly(FAILED);
    assertThat(console.jvm().cli("runs", "--status", "failure").ok().out())
        .contains(FAILED, "\n1 run:");
  }

  @Test
  void timesAreTakenAsTypedAndTheChartCountsTheCallsThatAreListed() {
    list("?status=denied");
    String minute = row(BATCH).locator(".meta").innerText().substring(0, 16);
    page.fill("[name=since]", "yesterday");
    page.fill("[name=until]", minute);
    page.press("[name=until]", "Enter");

    assertThat(page.locator("#run-count")).containsText("to " + minute + ":59 UTC");
    assertThat(page.locator("#run-count")).containsText("1 run matches");
    assertThat(page.locator(".totals .stopped")).containsText("1 call");
    page.locator(".bars a").click();
    assertThat(page.locator("[name=since]")).hasValue(minute);
    assertThat(row(BATCH)).isVisible();

    list("?status=denied&since=00:00+-12:00&until=today+-12:00");
    assertThat(page.locator("#runs")).containsText("12:00:00 to");
    list("?until=2999-01-01+09:00:30");
    assertThat(page.locator(".overview")).hasCount(0);
    list("?tool=look_up&since=7d&until=now&user=reporter");
    assertThat(page.locator(".totals .fine")).containsText("1 call");
  }

  @Test
  void matchesAreCountedPastTheFirstPage() {
    assertThat(search("parcel")).hasSize(25);
    assertThat(page.locator("#run-count")).containsText("25 runs match");
    assertThat(page.locator("[rel=next]")).hasCount(0);
    list("?status=held");
    assertThat(page.locator("#run-count")).containsText("3 runs match · 3 calls in all");
    assertThat(page.locator(".rules")).containsText("3 calls");
    list("?tool=track&user=customer-7");
    assertThat(page.locator("#run-count")).containsText(Pattern.compile("2[5-9] runs match"));
  }

  @Test
  void backAndAllRunsKeepTheFiltersAndTheListTogether() {
    list("?status=denied");
    page.selectOption("[name=status]", "held");
    page.fill("[name=tool]", "refund");
    page.press("[name=tool]", "Enter");
    row(WAITING).locator("a").click();
    page.getByText("All runs").click();
    assertThat(page.locator("[name=status]")).hasValue("held");
    assertThat(page.locator(".runs li")).hasCount(3);

    page.goBack();
    page.goBack();
    page.goBack();

    assertThat(page.locator(".runs li")).hasCount(1);
    assertThat(page.locator("[name=status]")).hasValue("denied");
    assertThat(page.locator("[name=tool]")).hasValue("");
  }

  @Test
  void aNewRunWaitsUntilTheReaderAsksForIt() throws Exception {
    List<String> before = list("");
    host.process().getOutputStream().write("Cancel my order\n".getBytes(UTF_8));
    host.process().getOutputStream().flush();

    assertThat(page.locator("#show-new")).containsText("1 new run");
    assertThat(page.locator(".runs a").allInnerTexts()).isEqualTo(before);
    page.click("#show-new");
    assertThat(page.locator(".runs li").first()).containsText("Cancel my order");
  }

  @Test
  void anEditThatKeepsTheSizeAndTimeShowsAndIsIndexedAndSoIsAnUnreadableLine() throws Exception {
    assertThat(row("Check my invoice")).hasClass("fine");
    edit("Check my invoice", "look_up", "look_in");
    edit("Change my address", "\"tool\":\"look_up", "\"tool\";\"look_up");
    page.reload();

    assertThat(row("Check my invoice").locator(".badge")).hasText("broken");
    assertThat(row("Change my address")).hasClass("stopped");
    assertThat(row("Change my address")).containsText("line 1");

    page.navigate(console.url("/?tool=look_in"));
    assertThat(page.locator("#run-count")).containsText("1 run matches · 1 call in all");
  }

  @Test
  void theListPassesAxeAndFitsEachScreen() {
    // It is the same on either store.
    Screen screen = store == Store.FILES ? Screen.DESKTOP : Screen.PHONE;
    Page window = console.open(screen);
    for (ColorScheme scheme : List.of(ColorScheme.LIGHT, ColorScheme.DARK)) {
      window.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
      window.navigate(console.url(scheme == ColorScheme.LIGHT ? "/" : "/?tool=refund&since=7d"));
      Accessibility.assertNoSeriousFinding(window);
      assertThat(window.evaluate("document.documentElement.scrollWidth")).isEqualTo(screen.width);
    }
  }

  /** The titles of the runs that a search lists. */
  private List<String> search(String words) {
    return list("?q=" + URLEncoder.encode(words, UTF_8));
  }

  private List<String> list(String query) {
    page.navigate(console.url("/" + query));
    return page.locator(".runs a").allInnerTexts();
  }

  private Locator row(String title) {
    return page.locator(".runs li").filter(new Locator.FilterOptions().setHasText(title));
  }

  private void edit(String title, String from, String to) throws Exception {
    String run = row(title).locator("a").getAttribute("href").replaceAll(".*(run_\\w+).*", "$1");
    new StoredRuns(console, store).edit(run, from, to);
  }
}
