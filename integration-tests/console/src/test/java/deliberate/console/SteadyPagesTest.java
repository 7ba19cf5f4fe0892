package deliberate.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static deliberate.console.RunningConsole.Screen.DESKTOP;
import static deliberate.console.RunningConsole.Screen.PHONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import deliberate.console.RunningConsole.Screen;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Nothing on an open page moves or changes its meaning under a person's hand. */
@ParameterizedClass
@EnumSource(Store.class)
class SteadyPagesTest extends AtALiveDesk {
  @Test
  void aDoubleTapOrClickAnswersOneCallWhoseCardStaysInPlace() throws Exception {
    desk.prompt("call refund 4");
    for (Screen screen : Screen.values()) {
      int before = desk.waiting();
      Page page = desk.open(screen, "/approvals");
      Locator cards = page.locator(".approval");
      cards.last().locator("textarea").fill("Ask the warehouse");
      Locator approve = cards.nth(1).locator("button.primary");
      approve.hover();
      BoundingBox button = approve.boundingBox();
      double top = cards.nth(1).boundingBox().y;
      double nextTop = cards.nth(2).boundingBox().y;

      press(page, screen, button);
      press(page, screen, button);
      assertThat(cards.nth(1).locator(".actions")).containsText("Approved by");
      press(page, screen, button);

      assertThat(cards).hasCount(before);
      assertThat(cards.nth(1).boundingBox().y).isCloseTo(top, within(1.0));
      assertThat(cards.nth(2).boundingBox().y).isCloseTo(nextTop, within(1.0));
      assertThat(cards.nth(1)).isFocused();
      assertThat(cards.last().locator("textarea")).hasValue("Ask the warehouse");
      assertThat(page.locator("#refusal")).isHidden();
      assertThat(desk.waiting()).isEqualTo(before - 1);
    }
  }

  @Test
  void withoutAScriptTheAnsweredCardStaysAndASecondTapAnswersNoOther() throws Exception {
    desk.prompt("call refund 3");
    var options = new Browser.NewContextOptions().setJavaScriptEnabled(false).setHasTouch(true);
    try (BrowserContext visitor = Chromium.shared().newContext(options.setViewportSize(412, 915))) {
      Page page = visitor.newPage();
      page.navigate(desk.console.signInLink());
      page.navigate(desk.console.url("/approvals"));
      Locator cards = page.locator(".approval");
      String second = cards.nth(1).getAttribute("id");

      cards.nth(1).locator("button.primary").tap();

      assertThat(page.locator(".approval:target .actions")).containsText("Approved by");
      assertThat(cards.nth(1)).hasId(second);
      assertThat(cards.nth(1)).isInViewport();
      assertThat(cards).hasCount(3);
      // Wound back to the moment at which the page appeared, the next button takes no tap.
      String atFirst =
          """
          button => {
            button.style.animation = "none";
            button.offsetTop;
            button.style.animation = "";
            return getComputedStyle(button).pointerEvents;
          }""";
      assertThat(cards.last().locator("button.primary").evaluate(atFirst)).isEqualTo("none");
      assertThat(desk.waiting()).isEqualTo(2);
    }
  }

  @Test
  void aPressThatBeganBeforeACardHadSettledDoesNotAnswerIt() throws Exception {
    Page page = desk.open(DESKTOP, "/approvals");
    // Only the page itself is sure to be quick enough.
    page.evaluate(
        """
        new MutationObserver((changes, observer) => {
          const approve = document.querySelector(".approval .primary");
          if (!approve) return;
          observer.disconnect();
          approve.dispatchEvent(new PointerEvent("pointerdown", {bubbles: true}));
        }).observe(document.getElementById("inbox"), {childList: true})""");
    desk.prompt("call refund 1");
    Locator approve = page.locator(".approval .primary");
    assertThat(approve).isEnabled();
    List<String> posts = new ArrayList<>();
    page.onRequest(sent -> posts.add(sent.method()));

    approve.dispatchEvent("click", Map.of("detail", 1));

    page.waitForResponse("**/live/frame*", () -> {});
    assertThat(posts).doesNotContain("POST");
    assertThat(page.locator("#refusal")).containsText("“Approve” was not sent");
    approve.click();
    assertThat(page.locator(".actions")).containsText("Approved by");
    assertThat(page.locator("#refusal")).isHidden();
  }

  @Test
  void anotherAnswerWhileTheFirstIsOnItsWayIsSaidNotToBeSent() throws Exception {
    desk.prompt("call refund 1");
    Page page = desk.open(PHONE, "/approvals");
    page.route("**/approve", unanswered -> {});

    page.locator(".approval .primary").tap();
    page.locator(".approval .reject").tap();

    assertThat(page.locator("#refusal"))
        .containsText("“Reject” was not sent. You had pressed “Approve” first");
    assertThat(desk.waiting()).isEqualTo(1);
  }

  @Test
  void backReturnsToTheSameCardsWithTheAnsweredOneAmongThem() throws Exception {
    desk.prompt("call refund 4");
    Page page = desk.open(PHONE, "/approvals");
    Locator third = page.locator(".approval").nth(2);
    third.locator(".primary").tap();
    assertThat(third).containsText("Approved by");

    third.getByText("The hold's run").tap();
    assertThat(page.locator("#inbox")).not().isAttached();
    page.goBack();

    assertThat(third.locator(".ending")).isInViewport();
    page.locator(".top nav").getByText("Approvals").tap();
    assertThat(page.locator(".approval .badge")).hasText(new String[] {"held", "held", "held"});
  }

  @Test
  void aSlowDoubleClickOrAHeldKeyDoesNotSendTheEmptiedHaltFormAgain() {
    Page page = desk.open(DESKTOP, "/halt");
    List<String> sent = new ArrayList<>();
    page.onRequest(request -> sent.add(request.method()));
    // The second click comes as soon as the form has been emptied.
    page.locator("#halt-some")
        .evaluate("form => { form.onreset = () => setTimeout(() => form.requestSubmit()); }");
    page.fill("[name=tool]", "look");

    page.keyboard().down("Enter");
    assertThat(page.locator("#on")).containsText("look");
    page.evaluate("new Promise(settled => setTimeout(settled, SETTLE_MILLIS))");
    page.keyboard().down("Enter");

    assertThat(page.locator("#some-halted")).isVisible();
    page.reload();
    assertThat(sent).containsOnlyOnce("POST");
  }

  @Test
  void whatOthersAnswerOrHoldLeavesTypingWhereItIs() throws Exception {
    desk.prompt("call refund 3");
    Page page = desk.open(PHONE, "/approvals");
    Locator reason = page.locator(".approval").nth(2).locator("textarea");
    reason.tap();
    page.keyboard().type("Half");
    double top = reason.boundingBox().y;

    desk.prompt("reject bob 2");
    desk.prompt("call refund 1");

    assertThat(page.locator(".approval .badge"))
        .hasText(new String[] {"rejected", "rejected", "held", "held"});
    page.keyboard().type(" done");
    assertThat(reason).hasValue("Half done");
    assertThat(reason.boundingBox().y).isCloseTo(top, within(1.0));
  }

  @Test
  void anAnswerThatCameSecondIsRefusedInPlace() throws Exception {
    desk.prompt("call refund 1");
    Page page = desk.open(DESKTOP, "/approvals");
    page.route("**/live/frame*", poll -> {});
    page.reload();
    desk.prompt("reject bob 1");

    page.locator(".approval .primary").click();

    assertThat(page.locator("#refusal")).containsText("Your answer was not taken. refund(order=");
    assertThat(page.locator(".actions")).containsText("Rejected by bob");
  }

  @Test
  void aDoubleTapThatDismissesANoticeDoesNotReachTheButtonBeneathIt() throws Exception {
    desk.prompt("call refund 3");
    Page page = desk.open(PHONE, "/approvals");
    String dismissOverApprove =
        """
        approve => {
          showRefusal("Not taken", "Try again.");
          scrollBy(0, approve.getBoundingClientRect().bottom - innerHeight);
          document.querySelector("#refusal button").click();
          return approve.ariaDisabled;
        }""";

    assertThat(page.locator(".approval .primary").nth(1).evaluate(dismissOverApprove))
        .isEqualTo("true");
  }

  @Test
  void aHaltByAnotherPersonNeverTurnsTheHaltButtonIntoResume() {
    Page page = desk.open(DESKTOP, "/halt");
    Locator halt = page.getByText("Halt every call");
    halt.hover();
    BoundingBox button = halt.boundingBox();

    desk.turn("/halt", "", "Payments are failing");
    assertThat(page.locator("#switch")).containsText("Calls are halted");
    press(page, DESKTOP, button);

    assertThat(halt.boundingBox().y).isEqualTo(button.y);
    page.reload();
    assertThat(page.locator("#switch")).containsText("Calls are halted");
  }

  @Test
  void resumingIsConfirmedAndEndsOnlyTheHaltThatWasSeen() {
    Page page = desk.open(DESKTOP, "/halt");
    for (String tool : List.of("", "look")) {
      Locator form = page.locator(tool.isEmpty() ? "#halt-all" : "#halt-some");
      if (!tool.isEmpty()) {
        form.locator("[name=tool]").fill(tool);
      }
      form.locator("[name=reason]").fill("A drill");
      form.locator("button").dblclick();
      page.locator("#on a").click();
      assertThat(page.locator("#resume")).containsText("A drill");

      desk.turn("/unhalt", tool, "");
      desk.turn("/halt", tool, "A real incident");
      page.locator("#resume button").click();

      assertThat(page.locator("h1")).hasText("That halt has already ended");
      page.navigate(desk.console.url("/halt"));
      page.locator("#on a").click();
      assertThat(page.locator("#resume")).containsText("A real incident");
      page.locator("#resume button").click();
      assertThat(page.locator("#switch")).containsText("Calls are running");
    }
  }

  @Test
  void newRunsWaitBehindAButtonAndPushNoRowDown() throws Exception {
    desk.prompt("call look 5");
    Page page = desk.open(DESKTOP, "/?tool=look&user=customer-17");
    Locator rows = page.locator("[data-newest-first] > *");
    page.waitForCondition(() -> page.reload().ok() && rows.count() >= 5);
    Locator link = rows.nth(1).locator("a").first();
    link.hover();
    String run = link.textContent();
    double top = link.boundingBox().y;

    desk.prompt("call look 2");

    assertThat(page.locator("#show-new")).hasText("Show 2 new runs");
    assertThat(link).hasText(run);
    assertThat(link.boundingBox().y).isCloseTo(top, within(1.0));
    page.locator("#show-new").click();
    assertThat(rows.nth(3).locator("a").first()).hasText(run);
    assertThat(page.locator("#show-new")).isHidden();
  }

  @Test
  void aReplayGrowsWithoutJumpingOrLosingFocusFoldsOrSelection() throws Exception {
    String run = desk.prompt("begin run 1").replaceAll("(?s).*RUN (\\S+).*", "$1");
    desk.prompt("continue read 30");
    Page page = desk.console.open(DESKTOP);
    page.waitForCondition(
        () -> page.navigate(desk.console.url("/replay/" + run)).text().contains("fork-30"));
    Locator summary = page.locator("#fork-20 summary").first();
    summary.press("Enter");
    summary.locator("code").evaluate("code => getSelection().selectAllChildren(code)");
    Object selected = page.evaluate("getSelection().toString()");
    double top = summary.boundingBox().y;

    // Each denial also lengthens the banner above the timeline.
    desk.prompt("continue pay 3");
    desk.prompt("end run 1");

    assertThat(page.locator("#fork-33")).isAttached();
    assertThat(summary).isFocused();
    assertThat(page.locator("#fork-20 > details")).hasAttribute("open", "");
    assertThat(page.evaluate("getSelection().toString()")).isEqualTo(selected).isNotEqualTo("");
    assertThat(summary.boundingBox().y).isCloseTo(top, within(1.0));
  }

  /** Presses a place on the screen, whatever is there by now. */
  private static void press(Page page, Screen screen, BoundingBox place) {
    double x = place.x + place.width / 2;
    double y = place.y + place.height / 2;
    if (screen == PHONE) {
      page.touchscreen().tap(x, y);
    } else {
      page.mouse().click(x, y);
    }
  }
}
