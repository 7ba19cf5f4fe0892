package deliberate.mcp;

import static deliberate.mcp.Peer.call;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.ChangedClass;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import host.mcp.DefinitionsHost;
import host.mcp.EventLoopHost;
import host.mcp.HeldCallsHost;
import host.mcp.ShopServers;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SdkServerTest {
  private static final String WAITS =
      """
      approvals: {wait: 10m}
      policy: {rules: [{id: big, tool: refund, when: args.amount > 500, effect: require_approval}]}
      """;

  @TempDir Path folder;

  @Test
  void aHeldCallLeavesTheEventLoopFreeACancelledOneIsUnknownAndNoThreadStays() {
    Jvm jvm = Jvm.in(folder).config(WAITS);
    assertThat(jvm.run(EventLoopHost.class).ok().out())
        .contains("RAN refunded B", "STILL WAITING", "NO THREAD IS LEFT")
        .doesNotContain("refunded A");
    assertThat(Records.show(jvm.records().forks(), "/chosen/tool", "/outcome_summary"))
        .anyMatch(fork -> fork.startsWith("wipe The client cancelled"));
  }

  @Test
  void overStdioAHeldCallBlocksNoOtherAndAGuardedMethodInsideIsNoSecondFork() throws Exception {
    String methods =
        "methods: [{class: deliberate.internal.harness.Shop, method: refund,"
            + " parameters: [order, amount]}]\n";
    Jvm jvm = Jvm.in(folder).config(WAITS + methods);
    try (Jvm.Running server = jvm.start(ShopServers.class)) {
      OutputStream stdin = server.process().getOutputStream();
      Peer client = new Peer(InputStream.nullInputStream(), stdin);
      client.send(
          "{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'protocolVersion':'2025-06-18',"
              + "'capabilities':{},'clientInfo':{'name':'test','version':'1'}}}");
      server.awaitOutput("serverInfo");
      client.send("{'jsonrpc':'2.0','method':'notifications/initialized'}");
      client.send(call(1, "refund", "{'order':'A','amount':900}"));
      client.send(call(2, "refund", "{'order':'B','amount':9}"));
      assertThat(server.awaitOutput("refunded B")).doesNotContain("is pending");
      assertThat(Records.show(jvm.records().forks(), "/chosen/arguments/order", "/source"))
          .containsOnlyOnce("B mcp-sdk")
          .doesNotContain("B method");
    }
  }

  @Test
  void aYesRunsAHeldCallOnlyIfItsClientStillWaitsAndCoversAllOfItsRounds() {
    Jvm jvm =
        Jvm.in(folder)
            .config(
                """
                approvals: {wait: 10m}
                policy:
                  rules:
                    - {id: once, tool: deploy, limit: {max: 1, per: 24h}, effect: deny}
                    - {id: ask, tool: [refund, deploy], effect: require_approval}
                """);
    String out = jvm.run(HeldCallsHost.class, Jvm.JAR.toString()).ok().out();
    assertThat(out.lines().filter(line -> line.startsWith("RAN")))
        .containsExactly(
            "RAN refunded sync-stayed 900.0",
            "RAN refunded stateless-stayed 900.0",
            "RAN refunded modern-stayed 900.0",
            "RAN wiped test",
            "RAN refunded proxy-stayed 900.0");
    assertThat(out.lines().filter(line -> line.startsWith("ANSWER")))
        .hasSize(4)
        .allMatch(answer -> answer.contains(" 200 ") && answer.contains("-stayed 900.0"));
    assertThat(out).containsPattern("CHANGED .*deploy was not run");
    assertThat(Records.show(jvm.records().forks(), "/chosen/tool", "/outcome_status"))
        .filteredOn(fork -> fork.startsWith("deploy"))
        .containsExactly("deploy blocked", "deploy success");
    assertThat(Records.show(jvm.records().forks(), "/chosen/arguments/order", "/outcome_status"))
        .contains("proxy-mcp-left blocked")
        .noneMatch(fork -> fork.matches("proxy-mcp-left (?!blocked).*"));
  }

  @Test
  void aServersOwnHintsNeedNoListAndTheModernClientPinsByCommand() {
    Jvm jvm =
        Jvm.in(folder)
            .config(
                """
                mcp: {pin: hold}
                policy: {rules: [{id: hinted, when: has(annotations.destructiveHint), effect: deny}]}
                """);
    Jvm.Result result = jvm.run(DefinitionsHost.class).ok();
    assertThat(result.out().lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("by rule hinted"),
            line -> assertThat(line).contains("by rule hinted"),
            line -> assertThat(line).isEqualTo("LISTED version 1"),
            line -> assertThat(line).isEqualTo("LISTED version 1"),
            line -> assertThat(line).contains("changed its definition"));
    assertThat(result.err()).contains("server java has changed").doesNotContain("cannot be read");
  }

  @Test
  void anSdkWhoseHookPointHasMovedServesNothing() throws Exception {
    String classPath =
        ChangedClass.classPath(
            folder.resolve("changed"),
            "io.modelcontextprotocol.server.McpStatelessAsyncServer",
            "toolsCallRequestHandler");

    Jvm.Result result =
        Jvm.in(folder).config(Cases.POLICY).classPath(classPath).run(EventLoopHost.class);
    assertThat(result.exit()).isNotZero();
    assertThat(result.out()).doesNotContain("RAN");
    assertThat(result.err()).contains("mcp-sdk 2.2.0 has no", "toolsCallRequestHandler");
  }
}
