package deliberate.internal.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.CallRefusedException;
import deliberate.api.Decision;
import deliberate.api.Outcome;
import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.decision.DecisionRequest;
import deliberate.decision.Decisions;
import deliberate.internal.approval.OpenApproval;
import deliberate.internal.cli.CliRun;
import deliberate.internal.cli.console.ServeCommand;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.console.http.ListenAddress;
import deliberate.internal.console.http.SignInTokens;
import deliberate.internal.engine.Engine;
import deliberate.internal.halt.HaltControl;
import deliberate.internal.halt.HaltScope;
import deliberate.internal.index.StatusFilter;
import deliberate.internal.link.EngineLink;
import deliberate.internal.notice.Notices;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import deliberate.internal.store.FileStore;
import deliberate.internal.store.StoredFields;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Speaks HTTP by hand, since a client library would not send another Host or an odd path. */
class ConsoleTest {
  private static final String POLICY =
      """
      journal: {sync: never}
      policy:
        rules:
          - {id: big, tool: refund, effect: require_approval, assignee: "@finance"}
          - {id: no-drop, tool: drop, effect: deny}
      """;
  private static final String TEAM =
      """
      console:
        users:
          - {name: fin, role: approver, groups: [finance], token_sha256: "%s"}
          - {name: ops, role: approver, token_sha256: "%s"}
          - {name: eye, groups: [finance], token_sha256: "%s"}
      """
          .formatted(SignInTokens.hash("fin"), SignInTokens.hash("ops"), SignInTokens.hash("eye"));

  @TempDir Path home;
  private Engine engine;
  private Console console;

  @AfterEach
  void stop() {
    console.close();
    engine.close();
  }

  @Test
  void loopbackIsReadWithNoSignInButNotUnderAForeignHost() throws IOException {
    configure("");
    String run = call("ann", "look", "x");
    serve(null);
    assertThat(get("/"))
        .startsWith("HTTP/1.1 200")
        .contains(run, "default-src 'none'", "frame-ancestors 'none'", "nosniff")
        .doesNotContain("unsafe-");
    assertThat(get("/raw/" + run + ".jsonl"))
        .contains("text/plain")
        .endsWith(Files.readString(runs().resolve(run + ".jsonl")));
    for (String host : new String[] {"example.com", "localhost.example.com", "127.0.0.1.example"}) {
      assertThat(send("GET /", "", "Host: " + host)).startsWith("HTTP/1.1 403").doesNotContain(run);
    }
  }

  @Test
  void behindAProxyEveryPageNeedsASignIn() throws IOException {
    configure(TEAM);
    String run = call("ann", "look", "x");
    serve("https://console.example.com");
    for (String path : new String[] {"/", "/approvals", "/halt", "/live", "/raw/" + run}) {
      assertThat(get(path)).startsWith("HTTP/1.1 401").doesNotContain("task of");
    }
    assertThat(console.signInLink()).isNull();
    assertThat(get("/signin?token=eye")).doesNotContain("Set-cookie");
    assertThat(send("POST /signin", "token=" + SignInTokens.hash("eye")))
        .startsWith("HTTP/1.1 401");
    String signedIn = send("POST /signin", "token=eye&next=//example.com");
    assertThat(signedIn).contains("HttpOnly", "SameSite=Lax", "Secure", "Location: /\r");
    assertThat(get("/", cookie(signedIn))).contains(run);
    assertThat(ListenAddress.of("0.0.0.0", 0, null).isPrivate()).isFalse();
  }

  @Test
  void aReloadEndsARemovedUsersSessionAndLetsANewUserIn() throws IOException {
    configure(TEAM);
    serve("https://console.example.com");
    String removed = cookie(send("POST /signin", "token=eye"));
    String kept = cookie(send("POST /signin", "token=ops"));
    assertThat(get("/", removed)).startsWith("HTTP/1.1 200");

    String next = TEAM.replace(SignInTokens.hash("eye"), SignInTokens.hash("new"));
    engine.policy().swap(engine.config().reloaded(ConfigLoader.parse(POLICY + next, home)));

    assertThat(get("/", removed)).startsWith("HTTP/1.1 401");
    assertThat(get("/", kept)).startsWith("HTTP/1.1 200");
    assertThat(get("/", cookie(send("POST /signin", "token=new")))).startsWith("HTTP/1.1 200");
  }

  @Test
  void wrongTokensInTheFormAndInHeadersKeepOutTheirClientOnly() throws IOException {
    configure(TEAM);
    serve("https://console.example.com");
    String cookie = cookie(send("POST /signin", "token=eye"));
    for (int i = 0; i < 5; i++) {
      String client = "X-Forwarded-For: 10.0.0." + i + ", 192.0.2.1";
      assertThat(send("POST /signin", "token=a" + i, client)).startsWith("HTTP/1.1 401");
      assertThat(get("/", "Authorization: Bearer b" + i, client)).startsWith("HTTP/1.1 401");
    }
    String client = "X-Forwarded-For: 192.0.2.1";
    assertThat(send("POST /signin", "token=fin", client))
        .startsWith("HTTP/1.1 429")
        .contains("Retry-after: 60");
    assertThat(get("/", "Authorization: Bearer fin", client)).startsWith("HTTP/1.1 429");
    assertThat(get("/", cookie, client)).startsWith("HTTP/1.1 200");
    assertThat(send("POST /signin", "token=fin", "X-Forwarded-For: 192.0.2.2"))
        .startsWith("HTTP/1.1 303");
  }

  @Test
  void aSignInOutlastsARestartUnlessItsUserIsGoneAndNeedsNoStoreKey() throws IOException {
    configure(TEAM + "store: {key: the-key-of-the-application}\n");
    call("ann", "refund", "x");
    engine.close();
    configure(TEAM);
    serve("https://console.example.com");
    String kept = cookie(send("POST /signin", "token=ops"));
    String removed = cookie(send("POST /signin", "token=eye"));
    String csrf = "csrf=" + find("name=\"csrf\" value=\"(\\w+)", get("/halt", kept));
    stop();

    configure(TEAM.replace(SignInTokens.hash("eye"), SignInTokens.hash("new")));
    serve("https://console.example.com");

    assertThat(get("/", removed)).startsWith("HTTP/1.1 401");
    assertThat(send("POST /halt", csrf, kept)).startsWith("HTTP/1.1 303");
  }

  @Test
  void withAProviderNoLinkIsPrintedAndOffLoopbackTheAddressMustBeGiven() throws IOException {
    configure(
        "console: {oidc: {issuer: 'http://127.0.0.1', client_id: c, groups: {sre: approver}}}");
    serve(null);
    assertThat(console.signInLink()).isNull();
    assertThat(get("/signin")).contains("/signin/oidc").doesNotContain("password");
    assertThat(get("/signin/callback?code=a&state=b"))
        .startsWith("HTTP/1.1 401")
        .contains("did not begin in this browser");
    ConsoleParts parts = ServeCommand.partsOf(engine, new RunFolder(runs()));
    assertThatThrownBy(() -> Console.start(ListenAddress.of("0.0.0.0", 0, null), parts))
        .hasMessageContaining("needs --url");
  }

  @Test
  void aChangeNeedsASignInAndTheConsolesOwnForm() throws IOException {
    configure("");
    serve(null);
    String cookie = cookie(get(find("(/signin.*)", console.signInLink())));
    String csrf = "csrf=" + find("name=\"csrf\" value=\"(\\w+)", get("/halt", cookie));
    assertThat(send("POST /halt", csrf)).startsWith("HTTP/1.1 401");
    assertThat(send("POST /halt", "csrf=0", cookie)).startsWith("HTTP/1.1 403");
    assertThat(send("POST /halt", csrf, cookie, "Origin: http://localhost:1"))
        .startsWith("HTTP/1.1 403");
    assertThat(get("/unhalt", cookie)).startsWith("HTTP/1.1 405");
    assertThat(send("POST /halt", "x".repeat(65_537), cookie)).startsWith("HTTP/1.1 413");
    assertThat(engine.store().halts().halted()).isNull();

    send("POST /halt", csrf + "&reason=drill", cookie);
    assertThat(get("/")).contains("Halted by " + System.getProperty("user.name"), "drill");
    send("POST /unhalt", csrf, cookie);
    assertThat(engine.store().halts().halted()).isNull();
    send("POST /signout", csrf, cookie);
    assertThat(send("POST /halt", csrf, cookie)).startsWith("HTTP/1.1 401");
  }

  @Test
  void aFormFarPastItsLimitGetsAPageThatStatesTheLimit() throws IOException {
    configure("");
    serve(null);
    assertThat(send("POST /halt", "x".repeat(20_000_000)))
        .startsWith("HTTP/1.1 413")
        .contains("may hold 64 KiB");
  }

  @Test
  void onlyTheAssigneeAnswersOnceAndUnderTheNameOfTheirSignIn() throws IOException {
    configure(TEAM);
    call("fin", "refund", "own");
    String own = engine.store().inbox().pendingIds().get(0);
    serve(null);
    assertThat(answer(own, "approve", "fin")).startsWith("HTTP/1.1 409");
    assertThat(answer(own, "reject", "fin")).startsWith("HTTP/1.1 303");
    call("ann", "refund", "x");
    String id = engine.store().inbox().pendingIds().get(0);
    assertThat(answer(id, "approve", "eye")).startsWith("HTTP/1.1 403");
    assertThat(answer(id, "approve", "ops")).startsWith("HTTP/1.1 403");
    assertThat(answer(id, "approve", "fin")).startsWith("HTTP/1.1 303");
    assertThat(answer(id, "reject", "fin")).startsWith("HTTP/1.1 409");
    Approval approval = engine.store().inbox().find(id);
    assertThat(approval.state()).isEqualTo(Approval.State.APPROVED);
    assertThat(approval.answer().by()).isEqualTo("fin");
    assertThat(approval.answer().verified()).isTrue();
  }

  @Test
  void onesOwnRepeatedAnswerCountsAsTakenInABrowserButNoOtherAnswerDoes() throws IOException {
    configure(
        TEAM.replace(
            "name: ops, role: approver,", "name: ops, role: approver, groups: [finance],"));
    call("ann", "refund", "x");
    String id = engine.store().inbox().pendingIds().get(0);
    serve(null);
    String path = "POST /approvals/" + id;
    String fin = cookie(send("POST /signin", "token=fin"));
    String ops = cookie(send("POST /signin", "token=ops"));

    for (int click = 0; click < 2; click++) {
      assertThat(send(path + "/approve", csrf(fin) + "&back=//example.com", fin))
          .contains("HTTP/1.1 303", "Location: /approvals?answered=" + id);
    }
    assertThat(send(path + "/reject", csrf(fin), fin)).startsWith("HTTP/1.1 409");
    assertThat(send(path + "/approve", csrf(ops), ops)).startsWith("HTTP/1.1 409");
    assertThat(answer(id, "approve", "fin")).startsWith("HTTP/1.1 409");
    assertThat(get("/approvals?answered=" + id)).contains("<article id=\"" + id);
  }

  @Test
  void aHaltThatWasSeenCannotEndTheOneThatReplacedIt() throws IOException {
    configure("");
    serve(null);
    HaltControl halts = engine.store().halts();
    for (HaltScope scope : List.of(HaltScope.ALL, new HaltScope(null, "look", null))) {
      halts.turnOn(scope, "ann", true, "a drill");
      var seen = halts.find(scope);
      halts.unhalt(scope, "ann", true, null);
      halts.turnOn(scope, "bob", true, "an incident");

      assertThat(halts.unhalt(scope, seen, "ann", true, null)).isFalse();
      assertThat(halts.unhalt(scope, halts.find(scope), "ann", true, null)).isTrue();
      assertThat(halts.find(scope)).isNull();
    }
  }

  @Test
  void theFrameTellsNothingToSomeoneWhoMayNotRead() throws IOException {
    configure(TEAM);
    serve("https://console.example.com");
    send("POST /halt", "reason=drill", "Authorization: Bearer ops");

    assertThat(get("/live/frame?on=/"))
        .startsWith("HTTP/1.1 200")
        .doesNotContain("drill", "Halted");
    assertThat(get("/live/frame?on=/", "Authorization: Bearer eye")).contains("drill", "Halted");
  }

  @Test
  void nobodyApprovesTheirOwnCallUnderAnotherOfTheirNames() throws IOException {
    configure(TEAM.replace("name: fin,", "name: fin, aliases: [E-1042, f.lee@example.com],"));
    serve(null);
    for (String own : new String[] {"FIN@example.com", "e-1042", "CORP\\f.lee"}) {
      call(own, "refund", "x");
      String id = engine.store().inbox().pendingIds().get(0);
      assertThat(answer(id, "approve", "fin")).startsWith("HTTP/1.1 409").contains("someone else");
      assertThat(answer(id, "reject", "fin")).startsWith("HTTP/1.1 303");
    }
  }

  @Test
  void noPathOrLinkLeadsOutOfTheRunsFolder() throws IOException {
    configure("");
    String run = call("ann", "look", "x");
    Path outside = Files.move(runs().resolve(run + ".jsonl"), runs().resolveSibling("out.jsonl"));
    Files.createSymbolicLink(runs().resolve("link.jsonl"), outside);
    serve(null);
    for (String name :
        new String[] {"../out", "..%2Fout.jsonl", "link.jsonl", "%00", "" + outside}) {
      assertThat(get("/raw/" + name)).as(name).startsWith("HTTP/1.1 404");
      assertThat(get("/replay/" + name)).as(name).startsWith("HTTP/1.1 404");
    }
    assertThat(get("/")).doesNotContain("task of");
  }

  @Test
  void recordedTextStaysTextAndAnApproverSeesAllOfIt() throws IOException {
    configure("");
    String odd = "<script>" + (char) 0x202e + (char) 27 + "\"";
    String run = call(odd, "refund", odd + " and so on".repeat(2_000) + " THE END");
    serve(null);
    for (String path : new String[] {"/", "/approvals", "/replay/" + run, "/?q=%3Cscript%3E"}) {
      assertThat(get(path))
          .contains("&lt;script&gt;\\u202e\\u001b\"")
          .doesNotContain("<script>", "" + (char) 0x202e, "" + (char) 27);
    }
    String card = get("/approvals/" + find("<article id=\"(\\w+)", get("/approvals")));
    assertThat(card).contains(" and so on".repeat(2_000) + " THE END");
    assertThat(get("/approvals")).contains(" and so on".repeat(2_000) + " THE END");
    assertThat(get("/?tool=%22%E2%80%AE")).contains("name=\"tool\" value=\"&#34;\\u202e\"");
  }

  @Test
  void filtersAndPagingFindRunsAndABadFileHidesNone() throws IOException {
    configure("");
    String dropped = call("bob", "drop", "Orders");
    String looked = "";
    for (int i = 0; i < 30; i++) {
      looked = call("ann", "look", "x");
    }
    Files.writeString(runs().resolve(looked + ".jsonl"), "{\"torn", StandardOpenOption.APPEND);
    Files.writeString(runs().resolve("shopping.txt"), "milk");
    serve(null);
    String first = get("/");
    assertThat(first).contains(looked, "shopping.txt").doesNotContain(dropped);
    assertThat(get(find("rel=\"next\" href=\"(.*?)\"", first))).contains(dropped);
    for (String query :
        new String[] {
          "status=Blocked", "tool=drop&since=7d", "rule=no-drop", "user=bob", "q=orders"
        }) {
      assertThat(get("/?" + query))
          .containsPattern(dropped + "\\.jsonl\\?\\S+#fork-1")
          .doesNotContain(looked);
    }
    assertThat(get("/?tool=drop&user=ann")).contains("No run matches");
    assertThat(get("/?until=2001-01-01")).contains("No run matches");
    assertThat(get("/?since=1/2/2026")).startsWith("HTTP/1.1 400").contains("day first");
  }

  @Test
  void theListAndTheRunsCommandAgreeOnEveryStatus() throws IOException {
    configure("");
    call("ann", "drop", "x");
    call("ann", "refund", "rejected");
    engine
        .store()
        .inbox()
        .answer(engine.store().inbox().pendingIds().get(0), Answer.reject("fin", null));
    call("ann", "refund", "rejected");
    call("bob", "refund", "voided");
    CliRun.of("--dir", runs().getParent(), "halt", "--principal", "bob");
    call("ann", "refund", "waiting");
    try (Run run = engine.api(getClass()).startRun("fails")) {
      run.call(ToolCall.of("look", Map.of()), () -> "done");
      run.end(Outcome.failure("No mail"));
    }
    serve(null);

    Set<StatusFilter> met = EnumSet.noneOf(StatusFilter.class);
    for (StatusFilter status : StatusFilter.values()) {
      CliRun listed = CliRun.of("--dir", runs().getParent(), "runs", "--status", status.label);
      Set<String> printed = findAll("(?m)^(run_\\w+)", listed.out());
      assertThat(findAll("/replay/(run_\\w+)", get("/?status=" + status.value)))
          .as(status.value)
          .isEqualTo(printed);
      if (!printed.isEmpty()) {
        met.add(status);
      }
    }
    assertThat(met)
        .containsAll(
            EnumSet.complementOf(
                EnumSet.of(StatusFilter.FLAGGED, StatusFilter.APPROVED, StatusFilter.EXPIRED)));
  }

  @Test
  void theListAndThePagesSayThatTheHeapRanOutAndGoOnAfterwards() throws IOException {
    configure("");
    String first = call("ann", "look", "x");
    Set<String> failsIn = ConcurrentHashMap.newKeySet();
    RunSource folder = new RunFolder(runs());
    RunSource failing =
        (RunSource)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {RunSource.class},
                (proxy, method, arguments) -> {
                  if (failsIn.contains(method.getName())) {
                    throw new OutOfMemoryError("Java heap space");
                  }
                  return method.invoke(folder, arguments);
                });
    console =
        Console.start(
            ListenAddress.of("127.0.0.1", 0, null), ServeCommand.partsOf(engine, failing));
    assertThat(get("/")).contains(first);

    failsIn.add("list");
    assertThat(awaitList("may be out of date")).contains("OutOfMemoryError", first);
    failsIn.add("open");
    assertThat(get("/replay/" + first)).startsWith("HTTP/1.1 500");

    failsIn.clear();
    assertThat(awaitList(call("bob", "look", "y"))).doesNotContain("may be out of date");
  }

  @Test
  void theEntryThatTokenPrintsAdmitsItsToken() throws IOException {
    String printed = CliRun.of("token", "Ann: B", "--approver", "--group", "finance").out();
    configure(printed);
    serve(null);
    send("POST /halt", "", "Authorization: Bearer " + find("anywhere: (\\w+)", printed));
    assertThat(engine.store().halts().halted().by()).isEqualTo("Ann: B");
  }

  @Test
  void decisionsHaveAHistoryACalibrationAndALabInWhichTextStaysText() throws IOException {
    configure(
        TEAM
            + """
            decisions:
              triage:
                objective: Sort <b>it</b>
                choices: [close, "<i>page</i>"]
                evidence: {projections: [{key: note, from: note}]}
                scoring: {"<i>page</i>": [{evidence: note, weight: 1}]}
            """);
    Decisions acme =
        EngineLink.using(engine.api(getClass()), Decisions.builder()::build).forTenant("acme");
    DecisionRequest<String> triage = DecisionRequest.named("triage");
    String id = acme.decide(triage.state(Map.of("note", "<u>down</u>"))).id();
    acme.decide(triage);
    serve(null);

    assertThat(get("/decisions")).contains("No decisions here");
    assertThat(get("/decisions/" + id)).startsWith("HTTP/1.1 404");
    String path = "POST /decisions/" + id + "/evaluate";
    String form = "tenant=acme&expected=close";
    assertThat(send(path, form, "Authorization: Bearer eye")).startsWith("HTTP/1.1 403");
    assertThat(send(path, form, "Authorization: Bearer ops")).startsWith("HTTP/1.1 303");
    String lab = "/decisions/lab?name=triage&state=%7B%22note%22%3A%22%3Cu%3E%22%7D&do=";
    Map<String, String> pages =
        Map.of(
            "/decisions?tenant=acme",
            "<circle cx=\"200\" cy=\"200\"",
            "/decisions/" + id + "?tenant=acme",
            "&lt;u&gt;down",
            "/approvals",
            "no basis for a choice",
            lab + "run",
            "class=\"taken\"",
            lab + "compare",
            "They do not agree",
            lab + "flow",
            "flowchart TD",
            "/decisions/lab?choices=a,a&do=run",
            "duplicate choice");
    for (String page : pages.keySet()) {
      assertThat(get(page)).contains(pages.get(page)).doesNotContain("<b>it", "<i>page", "<u>");
    }
    assertThat(acme.history().all()).hasSize(2);
  }

  @Test
  void theInboxLeavesALargeCallToItsOwnPageAlsoIfTheFirstReleaseHeldIt() throws IOException {
    configure(TEAM);
    String large = "many words ".repeat(30_000) + "the end";
    call("ann", "refund", large);
    call("ann", "refund", "small");
    serve(null);
    OpenApproval first = engine.store().inbox().listPending().get(0);
    String entry = StoredFields.document("expires", first.expires().toEpochMilli());
    String signedIn = "Authorization: Bearer fin";

    for (int release = 0; release < 2; release++) {
      assertThat(get("/approvals", signedIn))
          .containsSubsequence("too large", "/approvals/" + first.id(), "small", "/approve")
          .doesNotContain("many words", first.id() + "/approve");
      new FileStore(engine.config().dir().resolve("store"), false)
          .update(store -> store.put("pending/" + first.id(), entry, null));
    }
    assertThat(get("/approvals/" + first.id(), signedIn)).contains(large, first.id() + "/approve");
  }

  @Test
  void anApproverHaltsOneToolAndABlankFormHaltsNothing() throws IOException {
    configure(TEAM);
    serve(null);
    String ops = "Authorization: Bearer ops";

    assertThat(send("POST /halt", "service=&tool=+&principal=", ops)).startsWith("HTTP/1.1 400");
    assertThat(send("POST /halt", "tool=look", "Authorization: Bearer eye"))
        .startsWith("HTTP/1.1 403");
    assertThat(get("/")).doesNotContain("is refused", "are refused");
    send("POST /halt", "service=&tool=look&principal=", ops);
    assertThat(engine.store().halts().halted()).isNull();
    assertThat(get("/halt", ops)).contains("Some calls are refused", "Resume calls of look");
    send("POST /unhalt", "tool=look", ops);
    assertThat(engine.store().halts().narrow()).isEmpty();
  }

  private void configure(String more) {
    engine =
        new Engine(
            ConfigLoader.parse(POLICY + more, home), Clock.systemUTC(), new Notices(line -> {}));
  }

  private void serve(String url) throws IOException {
    console =
        Console.start(
            ListenAddress.of("127.0.0.1", 0, url),
            ServeCommand.partsOf(engine, new RunFolder(runs())));
  }

  private Path runs() {
    return engine.config().dir().resolve("runs");
  }

  private String call(String user, String tool, String argument) {
    try (Run run = engine.api(getClass()).startRun("task of " + user)) {
      run.principal(Principal.of(user)).recordDeliberation(Decision.of(tool, user).withTool(tool));
      try {
        run.call(ToolCall.of(tool, Map.of("what", argument)), () -> "done");
      } catch (CallRefusedException e) {
        assertThat(tool).isIn("refund", "drop");
      }
      return run.id();
    }
  }

  private String awaitList(String text) throws IOException {
    for (int i = 0; i < 1_200 && !get("/").contains(text); i++) {
      LockSupport.parkNanos(50_000_000);
    }
    String list = get("/");
    assertThat(list).contains(text);
    return list;
  }

  private String csrf(String cookie) throws IOException {
    return "csrf=" + find("name=\"csrf\" value=\"(\\w+)", get("/halt", cookie));
  }

  private String answer(String id, String verb, String token) throws IOException {
    return send("POST /approvals/" + id + "/" + verb, "by=x", "Authorization: Bearer " + token);
  }

  private String get(String path, String... headers) throws IOException {
    return send("GET " + path, "", headers);
  }

  private String send(String request, String form, String... headers) throws IOException {
    String lines = String.join("\r\n", headers) + (headers.length == 0 ? "" : "\r\n");
    String host = lines.contains("Host:") ? "" : "Host: localhost:" + console.port() + "\r\n";
    String head = request + " HTTP/1.0\r\n" + host + lines + "Content-Length: " + form.length();
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), console.port())) {
      socket.getOutputStream().write((head + "\r\n\r\n" + form).getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private static String cookie(String response) {
    return "Cookie: " + find("Set-cookie: (.*?);", response);
  }

  private static String find(String regex, String text) {
    Matcher match = Pattern.compile(regex).matcher(text);
    assertThat(match.find()).as(regex + " in " + text).isTrue();
    return match.group(1);
  }

  private static Set<String> findAll(String pattern, String text) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .map(found -> found.group(1))
        .collect(Collectors.toSet());
  }
}
