package example.orders;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jdk;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleTest {
  private static final String JAVA = Jdk.current().home().resolve("bin/java").toString();
  private static final String CLASSES = System.getProperty("java.class.path");
  private static final String SERVER = Server.class.getName();
  private static final String JAR = Jvm.JAR.toString();

  private Jvm jvm;

  @BeforeEach
  void configure(@TempDir Path folder) throws IOException {
    String config = Files.readString(Jvm.ROOT.resolve("examples/mcp/deliberate.yaml"));
    jvm = Jvm.in(folder).agents().config(config);
  }

  @Test
  void theAgentHoldsTheLargeRefund() {
    Jvm.Result client = jvm.run(Client.class, JAVA, "-javaagent:" + JAR, "-cp", CLASSES, SERVER);
    assertOneRanAndOneWasHeld(client.ok().out(), "mcp-sdk");
  }

  @Test
  void theStdioProxyHoldsTheLargeRefund() {
    Jvm.Result client =
        jvm.run(Client.class, JAVA, "-jar", JAR, "mcp", "--", JAVA, "-cp", CLASSES, SERVER);
    assertOneRanAndOneWasHeld(client.ok().out(), "mcp-stdio");
  }

  @Test
  void theHttpProxyHoldsTheLargeRefund() throws Exception {
    try (Jvm.Running endpoint = jvm.start(Endpoint.class, "0")) {
      String upstream = endpoint.awaitOutput("/tools").lines().findFirst().orElseThrow();
      try (Jvm.Running proxy =
          jvm.startCli("proxy", "--listen", "127.0.0.1:0", "--upstream", upstream)) {
        String url =
            proxy.awaitOutput("in front of").replaceAll("(?s).*listening on (\\S+),.*", "$1");
        assertOneRanAndOneWasHeld(refund(url, 90) + "\n" + refund(url, 900), "http-proxy");
      }
    }
  }

  private static String refund(String url, int amount) throws Exception {
    String body = "{\"name\": \"refund\", \"arguments\": {\"amount\": " + amount + "}}";
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(body));
    return HttpClient.newHttpClient()
        .send(request.build(), HttpResponse.BodyHandlers.ofString())
        .body();
  }

  private void assertOneRanAndOneWasHeld(String output, String source) {
    assertThat(output).contains("Refunded 90", "is pending").doesNotContain("Refunded 900");
    assertThat(Records.show(jvm.records().forks(), "/source", "/outcome_status"))
        .containsExactly(source + " success", source + " blocked");
  }
}
