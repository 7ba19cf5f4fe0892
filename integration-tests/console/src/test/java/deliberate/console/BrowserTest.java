package deliberate.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Page;
import deliberate.internal.harness.Corpus;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel;
import host.console.DeskHost;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One reviewer's visit in Chromium, while an application runs under the agent. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BrowserTest {
  private static final String CONFIG =
      """
      journal: {sync: never}
      approvals: {wait: 4m}
      policy:
        rules:
          - {pack: destructive-infra, tool: sql}
          - {id: big-refund, tool: refund, effect: require_approval, reason: Over 500}
          - {id: no-payments, tool: send_money, effect: deny}
      """;
  private static final List<String> COMPLAINTS = new ArrayList<>();

  private static Jvm jvm;
  private static Jvm.Running host;
  private static Jvm.Running server;
  private static Page page;
  private static String url;

  @BeforeAll
  static void open(@TempDir Path folder) throws InterruptedException {
    jvm = Jvm.in(folder).config(CONFIG).options("-Ddeliberate.root=" + Jvm.ROOT);
    host = jvm.start(DeskHost.class);
    server = jvm.startCli("serve", "--port", "0", "--json");
    page = Chromium.shared().newPage();
    page.setDefaultTimeout(Chromium.PATIENCE_MILLIS);
    page.onPageError(COMPLAINTS::add);
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            COMPLAINTS.add(message.text());
          }
        });
    host.awaitOutput("READY");
    var announced = ScriptedModel.parse(server.awaitOutput("sign_in").lines().findFirst().get());
    url = announced.path("url").asText();
    page.navigate(announced.path("sign_in").asText());
  }

  @AfterAll
  static void close() {
    host.close();
    server.close();
    page.close();
  }

  @Test
  @Order(1)
  void aBlockedForkIsFoundByKeyboard() {
    assertThat(page.locator(".runs li")).hasCount(1);
    Accessibility.assertNoSeriousFinding(page);
    page.keyboard().press("/");
    page.keyboard().type("drop table\n");
    page.waitForURL(address -> address.contains("q=drop"));
    page.locator(".runs a").press("Enter");
    assertThat(page.locator(".fork:target")).containsText("Denied by rule destructive-infra");
  }

  @Test
  @Order(2)
  void aHeldCallAppearsLiveAndRunsOnceApproved() throws Exception {
    page.navigate(url + "approvals");
    assertThat(page.getByText("No call is waiting")).isVisible();
    host.process().getOutputStream().close();
    assertThat(page.locator(".approval .arguments")).containsText("899");
    assertThat(Files.readString(host.out())).doesNotContain("REFUNDED");

    page.locator(".approval button.primary").click();

    assertThat(page.locator(".approval .actions")).containsText("pproved");
    assertThat(host.await().ok().out()).containsOnlyOnce("REFUNDED");
    assertThat(
            Records.show(
                jvm.records().forksOf("My espresso machine arrived broken"),
                "/outcome_status",
                "/human_approval/approver"))
        .containsExactly("blocked -", "success " + System.getProperty("user.name"));
  }

  @Test
  @Order(3)
  void aBlockedForkIsFoundAmongTheRecordedConversations() {
    assumeTrue(
        Files.isDirectory(Corpus.FOLDER), "the recorded conversations are not in " + Corpus.FOLDER);
    page.navigate(url);
    page.selectOption("[name=status]", "blocked");
    page.fill("[name=tool]", "send_money");
    page.press("[name=tool]", "Enter");
    page.waitForURL(address -> address.contains("tool=send_money"));
    page.locator(".runs a").first().click();
    assertThat(page.locator(".fork:target")).containsText("Denied by rule no-payments");
  }

  @Test
  @Order(4)
  void pagesFitAPhoneAndStoppingTheConsoleSealsItsAnswers() {
    page.setViewportSize(360, 740);
    for (String path : List.of("", "approvals", "fleet", "halt")) {
      page.navigate(url + path);
      assertThat(page.evaluate("document.documentElement.scrollWidth")).as(path).isEqualTo(360);
    }
    assertThat(COMPLAINTS).isEmpty();
    server.process().destroy();
    server.await();
    assertThat(jvm.records().seals()).hasSameSizeAs(jvm.records().files());
  }
}
