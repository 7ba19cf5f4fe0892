package deliberate.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import deliberate.console.RunningConsole.Screen;
import deliberate.internal.harness.Jvm;
import host.console.StoryHost;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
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

/** Replays, raw lines and conversations, in a browser. */
@ParameterizedClass
@EnumSource(Store.class)
class FollowingACallTest {
  private static final String CONFIG =
      """
      policy:
        rules:
          - id: big-refund
            tool: refund
            effect: require_approval
            reason: Refunds over 500 need a person
      """;

  @TempDir static Path folders;
  private static RunningConsole console;
  private static Jvm.Running host;
  private static Properties runs;

  @Parameter Store store;
  private Page page;

  @BeforeParameterizedClassInvocation
  static void start(Store store) throws Exception {
    console =
        new RunningConsole(Files.createDirectory(folders.resolve(store.name())), store, CONFIG);
    host = console.jvm().start(StoryHost.class);
    runs = new Properties();
    runs.load(new StringReader(host.awaitOutput("READY")));
    // The last run is in the store, and in the index, once its conversation is whole.
    Page page = console.open(Screen.DESKTOP);
    page.navigate(console.url("/conversation?id=long"));
    assertThat(page.locator("#conversation")).containsText("230 records");
    new StoredRuns(console, store)
        .edit(runs.getProperty("damaged"), "\"order\":\"A-2\"", "\"order\":<i>A-2");
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    host.close();
    console.close();
  }

  @BeforeEach
  void open() {
    page = console.open(Screen.DESKTOP);
  }

  @AfterEach
  void close() {
    console.endTest();
  }

  @Test
  void theHoldTheAnswerAndTheExecutionLeadToEachOtherAndBackToTheFilteredList() {
    page.navigate(replay("paid") + "?tool=refund");
    assertThat(page.locator("#fork-2 .badge")).hasText("Approved");

    page.getByText("See the answer").click();
    assertThat(page.locator("h1")).hasText("Approved: refund(amount=899)");
    assertThat(page.locator(":target")).containsText("Photos seen");
    page.getByText("See the execution").click();
    assertThat(page.locator(":target .badge")).hasText("Succeeded");
    page.getByText("See the hold").click();

    assertThat(page.locator(":target .story li b"))
        .hasText(new String[] {"Held by rule big-refund", "Approved by dana", "Ran and succeeded"});
    assertThat(page.getByText("All runs")).hasAttribute("href", "/?tool=refund");
  }

  @Test
  void anOpenReplayLearnsOfARejectionAndThenNeverSaysPending() throws IOException {
    page.navigate(replay("rejected"));
    assertThat(page.locator("#fork-1 .badge")).hasText("Held");

    order("reject");

    assertThat(page.locator("#fork-1 .badge")).hasText("Rejected");
    assertThat(page.locator("#summary"))
        .containsText("Rejected by dana: It <b>works</b> in the video. It never ran.");
    assertThat(page.locator("main").textContent())
        .doesNotContainIgnoringCase("pending")
        .doesNotContainIgnoringCase("blocked");
  }

  @Test
  void anAnswerInABrokenChainIsNotTakenOnTrust() throws Exception {
    page.navigate(replay("edited"));
    page.getByText("See the answer").click();
    page.waitForURL(address -> !address.contains(runs.getProperty("edited")));
    String answer = page.url().replaceAll(".*(run_\\w+).*", "$1");

    new StoredRuns(console, store).edit(answer, "\"state\":\"rejected\"", "\"state\":\"approved\"");
    page.navigate(replay("edited"));

    assertThat(page.locator("#summary")).hasClass("banner stopped");
    assertThat(page.locator(".doubt")).containsText("the chain of " + answer + " is broken");
  }

  @Test
  void anAnswerWhoseRecordIsNotFoundIsToldFromTheStore() throws Exception {
    page.navigate(replay("lost"));
    String answer = page.getByText("See the answer").getAttribute("href");
    new StoredRuns(console, store).edit(answer.replaceAll(".*(run_\\w+).*", "$1"), "apr_", "xxx_");

    page.reload();

    assertThat(page.locator("#fork-1 .badge")).hasText("Rejected");
    assertThat(page.locator(".story")).containsText("Too late");
    assertThat(page.locator(".story")).containsText("from the store");
  }

  @Test
  void aConversationJoinsItsRunsInTimeOrder() {
    page.navigate(replay("retry"));
    page.getByText("Whole conversation").click();

    assertThat(page.locator("h1")).hasText("Conversation ../chat 17?");
    assertThat(page.locator(".part h2"))
        .containsText(
            new String[] {"espresso machine", "A person answered", "gone through", "grinder"});
    page.locator(".turn a").first().click();
    assertThat(page.locator(".fork:target")).containsText("A-1042");
  }

  @Test
  void aRunWithNoConversationIsShownWithItsAnswers() {
    page.navigate(replay("edited"));
    page.getByText("Whole conversation").click();

    assertThat(page.locator(".part h2"))
        .hasText(new String[] {"Refund a gift", "A person answered"});
  }

  @Test
  void aLongConversationAndItsRawLinesComeInPages() {
    page.navigate(console.url("/conversation?id=long"));
    assertThat(page.locator(".turn")).hasCount(100);
    page.getByText("Later records").click();
    assertThat(page.locator(".turn").first()).containsText("B-101");

    page.navigate(replay("growing"));
    page.getByText("Raw records").click();
    page.getByText("Later lines").click();
    assertThat(page.locator(".lines .n").first()).hasText("201");
    for (String path :
        List.of("/conversation?id=long&after=x", "/conversation", "/lines/a?line=0")) {
      assertThat(page.navigate(console.url(path)).status()).as(path).isEqualTo(400);
    }
  }

  @Test
  void anUnreadableLineIsMarkedInTheTimelineAndInTheNumberedLines() {
    page.navigate(replay("damaged"));
    assertThat(page.locator("#summary")).hasClass("banner stopped");
    assertThat(page.locator("#summary")).hasText("2 forks, 1 unreadable line");
    assertThat(page.locator("#fork-1 + .damage")).containsText("Line 2 cannot be read");

    page.getByText("See line 2 in the raw records").click();

    assertThat(page.locator(".lines .stopped:target .n")).hasText("2");
    assertThat(page.locator(".lines :target code")).containsText("\"order\":<i>A-2");
    page.getByText("Exact bytes").click();
    assertThat(page).hasURL(Pattern.compile("/raw/run_\\w+\\.jsonl$"));
  }

  @Test
  void aRunThatEndedInFailureIsNotGreen() {
    page.navigate(replay("failed"));

    assertThat(page.locator("#summary")).hasClass("banner failed");
    assertThat(page.locator(".event.failed")).containsText("The model timed out");
  }

  @Test
  void aGrowingReplayKeepsItsPlaceItsFoldsAndTheFocus() throws IOException {
    page.navigate(replay("growing"));
    Locator fork = page.locator("#fork-100 > details > summary");
    fork.click();
    double top = fork.boundingBox().y;

    order("grow");

    assertThat(page.locator("#stop-231")).containsText("refund(amount=700)");
    assertThat(fork).isFocused();
    assertThat(page.locator("#fork-100 .chosen")).isVisible();
    assertThat(fork.boundingBox().y).isBetween(top - 1, top + 1);
  }

  @Test
  void thePagesAreAccessibleAndFitTheScreen() {
    // They are the same on either store.
    Screen screen = store == Store.FILES ? Screen.DESKTOP : Screen.PHONE;
    page = console.open(screen);
    for (String address :
        List.of(
            replay("paid"),
            replay("damaged"),
            console.url("/lines/" + runs.getProperty("damaged")),
            console.url("/conversation?id=../chat+17%3F"))) {
      page.navigate(address);
      for (ColorScheme colours : List.of(ColorScheme.LIGHT, ColorScheme.DARK)) {
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(colours));
        Accessibility.assertNoSeriousFinding(page);
      }
      assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(screen.width);
    }
  }

  private static String replay(String name) {
    return console.url("/replay/" + runs.getProperty(name));
  }

  private static void order(String order) throws IOException {
    host.process().getOutputStream().write((order + "\n").getBytes(UTF_8));
    host.process().getOutputStream().flush();
  }
}
