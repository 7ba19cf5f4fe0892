package deliberate.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jdk;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ClientCapabilities;
import io.modelcontextprotocol.spec.McpSchema.CreateMessageResult;
import io.modelcontextprotocol.spec.McpSchema.Role;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code deliberate mcp} between the Java SDK's client and the protocol's reference server. */
class ReferenceServerTest {
  private static final String PACKAGE = "@modelcontextprotocol/server-everything";
  private static final String VERSION = "2026.8.31";

  @Test
  void callsAreGatedWhileProgressSamplingAndResourcesPass(@TempDir Path folder) throws Exception {
    Jvm jvm =
        Jvm.in(folder)
            .config(
                """
                capture: {mode: strict, tools: echo}
                policy: {rules: [{id: no-env, tool: get-env, effect: deny}]}
                """);
    ServerParameters command =
        ServerParameters.builder(Jdk.current().home().resolve("bin/java").toString())
            .args(
                "-jar",
                Jvm.JAR.toString(),
                "mcp",
                "--config",
                folder.resolve("deliberate.yaml").toString(),
                "--",
                "node",
                install().toString(),
                "stdio")
            .build();
    CountDownLatch progress = new CountDownLatch(1);
    McpSyncClient client =
        McpClient.sync(new StdioClientTransport(command, McpJsonDefaults.getMapper()))
            .initializationTimeout(Duration.ofMinutes(2))
            .requestTimeout(Duration.ofMinutes(2))
            .capabilities(ClientCapabilities.builder().sampling().build())
            .sampling(
                request -> CreateMessageResult.builder(Role.ASSISTANT, "sampled", "m").build())
            .progressConsumer(notification -> progress.countDown())
            .build();
    try {
      client.initialize();
      assertThat(client.listTools().tools())
          .filteredOn(tool -> tool.inputSchema().toString().contains("_deliberation"))
          .extracting(Tool::name)
          .containsExactly("echo");
      assertThat(client.listResources().resources()).isNotEmpty();
      assertThat(call(client, "get-env", Map.of()).isError()).isTrue();
      assertThat(call(client, "echo", Map.of("message", "hi")).isError()).isTrue();
      assertThat(call(client, "echo", Map.of("message", "hi", "_deliberation", "asked to")))
          .asString()
          .contains("Echo: hi");
      call(client, "trigger-long-running-operation", Map.of("duration", 0.4, "steps", 2));
      assertThat(progress.await(2, TimeUnit.MINUTES)).isTrue();
      assertThat(call(client, "trigger-sampling-request", Map.of("prompt", "p")))
          .asString()
          .contains("sampled");
    } finally {
      client.closeGracefully();
    }
    assertThat(Records.show(jvm.records().forks(), "/chosen/tool", "/outcome_status"))
        .containsExactly(
            "get-env blocked",
            "echo blocked",
            "echo success",
            "trigger-long-running-operation success",
            "trigger-sampling-request success");
    assertThat(Records.show(jvm.records().seals(), "/outcome_status")).containsExactly("success");
  }

  private static CallToolResult call(McpSyncClient client, String tool, Map<String, Object> args) {
    return client.callTool(
        CallToolRequest.builder(tool).arguments(args).progressToken("p").build());
  }

  private static Path install() throws Exception {
    Path prefix = Jvm.ROOT.resolve("integration-tests/mcp/target/npm-" + VERSION);
    Path main = prefix.resolve("node_modules/" + PACKAGE + "/dist/index.js");
    if (!Files.exists(main)) {
      Process npm =
          new ProcessBuilder(
                  "npm",
                  "install",
                  "--no-package-lock",
                  "--no-audit",
                  "--no-fund",
                  "--ignore-scripts",
                  "--prefix",
                  Files.createDirectories(prefix).toString(),
                  PACKAGE + "@" + VERSION)
              .redirectErrorStream(true)
              .start();
      String output = new String(npm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(npm.waitFor()).as(output).isZero();
    }
    return main;
  }
}
