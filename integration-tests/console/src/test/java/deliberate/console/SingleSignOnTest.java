package deliberate.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.RequestOptions;
import deliberate.internal.harness.Jvm;
import deliberate.internal.postgres.server.Ports;
import deliberate.internal.postgres.server.PrivatePostgres;
import host.console.HeldCallsHost;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * Chromium signs in through a real provider, to two replicas of the console on PostgreSQL. The
 * first asks the provider again only before a change, and the second on every request. The last
 * test moves to the file store.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SingleSignOnTest {
  private static final String CONFIG =
      """
      journal: {sync: never}
      policy:
        rules:
          - {id: refunds, tool: refund, effect: require_approval, assignee: finance}
          - {id: contracts, tool: sign, effect: require_approval, assignee: legal}
      console:
        oidc:
          issuer: %s
          client_id: deliberate
          client_secret: "a secret: with+signs"
          recheck: ${RECHECK}
          groups:
            finance-leads: {role: approver, assignees: [finance]}
            sre: approver
            staff: viewer
      """;
  private static final List<String> ANN =
      List.of("id-of-ann", "Ann@Example.com", "CORP\\ann", "ann.at.work");
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final List<Jvm.Running> CONSOLES = new ArrayList<>();

  /** The path of each held call, by whom it is for. */
  private static final Map<String, String> HELD = new HashMap<>();

  @TempDir static Path folder;
  private static LoopbackProvider provider;
  private static SlackStandIn slack;
  private static String first;
  private static String second;

  private BrowserContext visitor;
  private Page page;

  @BeforeAll
  static void open() throws Exception {
    // The provider is at 127.0.0.1, so to the browser it is another site.
    first = "http://localhost:" + Ports.free();
    second = "http://localhost:" + Ports.free();
    provider = LoopbackProvider.start(folder, first + "/signin/callback");
    slack = new SlackStandIn();
    String store = "store: {url: '%s', key: a-key-that-all-replicas-share}\n";
    Jvm jvm = configured("postgres", store.formatted(PrivatePostgres.shared().freshUrl()));
    List<String> calls = new ArrayList<>(List.of("refund cust1", "refund cust2", "sign cust3"));
    calls.add("refund cust5");
    ANN.forEach(spelling -> calls.add("refund " + spelling));
    hold(jvm, calls);
    serve(jvm, first, "1h");
    serve(jvm, second, "0s");
  }

  @AfterAll
  static void close() {
    CONSOLES.forEach(Jvm.Running::close);
    provider.close();
    slack.close();
  }

  @BeforeEach
  void arrive() throws Exception {
    provider.set(
        "{'reset': true, 'groups': {'ann': ['finance-leads', 'staff'], 'sam': ['sre'],"
            + " 'vic': ['staff'], 'out': ['guests']}}");
    visitor = Chromium.shared().newContext();
    page = visitor.newPage();
    page.setDefaultTimeout(Chromium.PATIENCE_MILLIS);
  }

  @AfterEach
  void leave() {
    visitor.close();
  }

  @Test
  void anApproverFollowsALinkSignsInAndAnswersOnAnotherReplica() {
    signIn("ann", HELD.get("cust1"));
    assertThat(page).hasURL(first + HELD.get("cust1"));
    assertThat(page.locator(".who b")).hasText("ann@example.com");

    page.navigate(second + HELD.get("cust1"));
    approve();
    assertThat(page.locator(".actions")).containsText("Approved by ann@example.com");

    String cookie = cookie();
    page.getByText("Sign out").click();
    assertThat(page.locator("h1")).hasText("Sign in");
    assertThat(status(first, cookie).join()).isEqualTo(401);
  }

  @Test
  void groupsDecideWhoReadsAndWhoAnswersForWhom() {
    signIn("vic", HELD.get("cust2"));
    assertThat(page.locator(".actions")).containsText("You are a viewer");
    signIn("sam", HELD.get("cust2"));
    assertThat(page.locator(".actions")).hasText("Only its assignee can answer.");
    page.navigate(first + HELD.get("cust3"));
    assertThat(page.locator(".actions")).containsText("list it under console.oidc.groups");
    assertRefused(
        "out", "in none of console.oidc.groups; the provider's \"groups\" claim lists guests");
    assertRefused("nobody", "access_denied <b>No such person</b>");
  }

  @Test
  void nobodyApprovesTheirOwnCallUnderAnyNameThatTheProviderHasForThem() {
    signIn("ann", "/halt");
    for (String spelling : ANN) {
      page.navigate(first + HELD.get(spelling));
      assertThat(page.locator("main")).containsText("someone else must approve it");
      assertThat(page.locator(".approval button.primary")).hasCount(0);
    }
  }

  @Test
  void aClickInSlackCountsOnlyWhileTheProviderVouchesForWhoClicked() throws Exception {
    String id = HELD.get("cust5").replace("/approvals/", "");
    signIn("ann", "/halt");
    String own = HELD.get("ann.at.work").replace("/approvals/", "");
    assertThat(slack.approve(second, own)).contains("someone else must approve refund(");
    provider.set("{'down': true}");
    assertThat(slack.approve(first, id)).contains("could not take your answer");
    provider.set("{'down': false, 'groups': {'ann': ['staff']}}");
    assertThat(slack.approve(first, id)).contains("is a viewer");
    provider.set("{'groups': {}}");
    assertThat(slack.approve(first, id)).contains("sign in at", HELD.get("cust5"));

    provider.set("{'groups': {'ann': ['finance-leads']}}");
    signIn("ann", "/halt");
    assertThat(slack.approve(second, id)).contains("Approved by", "ann@example.com");
  }

  @Test
  void anIdTokenThatIsExpiredOrIsNotForThisSignInIsRefused() throws Exception {
    long hourAgo = Instant.now().getEpochSecond() - 3_600;
    Map<String, String> faults =
        Map.of(
            "'claims': {'aud': 'another-client'}",
            "audience",
            "'claims': {'iat': %d, 'exp': %d}".formatted(hourAgo - 60, hourAgo),
            "Expired",
            "'claims': {'iss': 'https://other.example'}",
            "issuer",
            "'claims': {'nonce': 'of-another-sign-in'}",
            "nonce",
            "'claims': {'sub': 'id-of-sam'}",
            "about someone else",
            "'claims': {}, 'unpublishedKey': true",
            "Invalid signature");
    for (var fault : faults.entrySet()) {
      provider.set("{'unpublishedKey': false}");
      provider.set("{" + fault.getKey() + "}");
      assertRefused("ann", fault.getValue());
    }
  }

  @Test
  void aRotatedKeyServesOpenSessionsAndNewOnesAtOnce() throws Exception {
    signIn("ann", "/halt");
    provider.set("{'rotate': true}");
    assertThat(status(second, cookie()).join()).isEqualTo(200);
    signIn("sam", "/halt");
    assertThat(page.locator(".who b")).hasText("sam@example.com");
  }

  @Test
  void aRemovedGroupStopsAFormThatIsAlreadyOpenAndTheLastOneSignsOut() throws Exception {
    signIn("ann", HELD.get("cust2"));
    provider.set("{'groups': {'ann': ['staff']}}");
    approve();
    assertThat(page.locator("#refusal")).containsText("You are a viewer");

    provider.set("{'groups': {'ann': []}}");
    assertThat(status(first, cookie()).join()).as("until its next check").isEqualTo(200);
    assertThat(status(second, cookie()).join()).isEqualTo(401);
    assertThat(status(first, cookie()).join()).isEqualTo(401);
  }

  @Test
  void aRemovedAccountIsSignedOutWithOrWithoutRefreshTokens() throws Exception {
    for (boolean refresh : List.of(true, false)) {
      provider.set("{'refreshTokens': " + refresh + ", 'groups': {'ann': ['staff']}}");
      signIn("ann", "/halt");
      assertThat(status(second, cookie()).join()).isEqualTo(200);
      provider.set("{'groups': {}}");
      assertThat(status(second, cookie()).join()).isEqualTo(401);
    }
    CONSOLES.get(0).awaitOutput("the provider gave no refresh token");
  }

  @Test
  void whileTheProviderIsDownNothingIsAnsweredAndAfterwardsTheSessionGoesOn() throws Exception {
    signIn("ann", HELD.get("cust2"));
    provider.set("{'down': true}");
    approve();
    assertThat(page.locator("#refusal")).containsText("Your sign-in cannot be checked");
    assertThat(status(second, cookie()).join()).isEqualTo(503);
    provider.set("{'down': false}");
    page.navigate(second + HELD.get("cust2"));
    assertThat(page.locator(".approval .badge")).hasText("held");
  }

  @Test
  void requestsThatRaceNeverSpendARefreshTokenTwice() {
    signIn("ann", "/halt");
    String cookie = cookie();
    var racing = IntStream.range(0, 6).mapToObj(i -> status(second, cookie)).toList();
    assertThat(racing).extracting(CompletableFuture::join).containsOnly(200);
    assertThat(status(second, cookie).join()).isEqualTo(200);
  }

  @Test
  void aSignInFinishesOnAnyReplicaButOnlyInTheBrowserThatBeganIt() {
    page.navigate(first + "/signin/oidc?next=//other.example");
    var manual = RequestOptions.create().setMaxRedirects(0);
    String resume =
        visitor.request().post(page.url(), manual.setData("login=ann")).headers().get("location");
    String callback = visitor.request().get(resume, manual.setData("")).headers().get("location");
    assertThat(callback).startsWith(first + "/signin/callback?code=");

    try (BrowserContext stranger = Chromium.shared().newContext()) {
      assertThat(stranger.request().get(callback).text()).contains("did not begin in this browser");
    }
    page.navigate(callback.replace(first, second));
    assertThat(page).hasURL(second + "/");
    assertThat(page.locator(".who b")).hasText("ann@example.com");
    assertThat(page.navigate(callback).status()).isEqualTo(401);
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void onTheFileStoreASessionOutlastsTheConsoleAndTheAgentNeverLoadsNimbus() throws Exception {
    CONSOLES.forEach(Jvm.Running::close);
    Path classes = folder.resolve("classes.log");
    hold(
        configured("files", "").options("-Xlog:class+load:file=" + classes),
        List.of("refund cust4"));
    assertThat(Files.readString(classes))
        .contains("OidcConfig")
        .doesNotContain("com.nimbusds", "org.bouncycastle");
    Jvm jvm = configured("files", "");
    Jvm.Running before = serve(jvm, first, "1h");
    signIn("ann", HELD.get("cust4"));

    before.close();
    serve(jvm, first, "0s");

    approve();
    assertThat(page.locator(".actions")).containsText("Approved by ann@example.com");
    provider.set("{'groups': {}}");
    assertThat(status(first, cookie()).join()).isEqualTo(401);
  }

  /** Starts with no cookies, at a page that needs a sign-in. */
  private void signIn(String login, String path) {
    visitor.clearCookies();
    page.navigate(first + path);
    page.getByText("Use your company account").click();
    page.fill("[name=login]", login);
    page.press("[name=login]", "Enter");
    page.locator("main").waitFor();
  }

  private void assertRefused(String login, String cause) {
    signIn(login, "/halt");
    assertThat(page.locator("main").innerText()).contains("That did not sign you in", cause);
    assertThat(status(first, cookie()).join()).isEqualTo(401);
  }

  private void approve() {
    page.locator(".approval button.primary").click();
  }

  private String cookie() {
    return visitor.cookies().stream()
        .map(cookie -> cookie.name + "=" + cookie.value)
        .collect(Collectors.joining("; "));
  }

  private static CompletableFuture<Integer> status(String console, String cookie) {
    var request = HttpRequest.newBuilder(URI.create(console + "/halt")).header("Cookie", cookie);
    return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.discarding())
        .thenApply(HttpResponse::statusCode);
  }

  private static Jvm configured(String name, String store) throws IOException {
    return Jvm.in(Files.createDirectories(folder.resolve(name)))
        .config(store + slack.config() + CONFIG.formatted(provider.issuer()))
        .environment("RECHECK", "1m");
  }

  private static void hold(Jvm jvm, List<String> calls) {
    jvm.run(HeldCallsHost.class, calls.toArray(String[]::new))
        .ok()
        .out()
        .lines()
        .filter(line -> line.startsWith("apr_"))
        .map(line -> line.split(" ", 2))
        .forEach(held -> HELD.put(held[1], "/approvals/" + held[0]));
  }

  private static Jvm.Running serve(Jvm jvm, String url, String recheck)
      throws InterruptedException {
    String port = Integer.toString(URI.create(url).getPort());
    Jvm.Running console =
        jvm.environment("RECHECK", recheck).startCli("serve", "--port", port, "--url", first);
    CONSOLES.add(console);
    console.awaitOutput("its redirect URI is " + first + "/signin/callback");
    return console;
  }
}
