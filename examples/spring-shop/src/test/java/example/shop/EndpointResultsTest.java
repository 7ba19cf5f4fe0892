package example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import host.endpoints.Endpoints;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The servlet filter and a decision's capability take their results back through the gate. */
class EndpointResultsTest {
  private final HttpClient http = HttpClient.newHttpClient();
  private String base;

  @Test
  void aBodyIsMaskedAndOneThatIsTooLargeToHoldIsWithheld(@TempDir Path folder) throws Exception {
    Jvm jvm =
        Jvm.in(folder)
            .config("results: [{id: hide, mask: {patterns: ['order \\d+']}}]")
            .environment("OPENAI_API_KEY", "none");
    try (Jvm.Running host =
        jvm.start(Endpoints.class, "--server.port=0", "--deliberate.tool-endpoints=/tools/*")) {
      String log = host.awaitOutput("Started Endpoints");
      base = "http://127.0.0.1:" + log.replaceFirst("(?s).*started on port (\\d+).*", "$1");
      for (String way : List.of("plain", "writer", "later", "completed", "error")) {
        assertThat(post("/tools/" + way, HttpResponse.BodyHandlers.ofString()))
            .as(way)
            .matches("\\[masked-pattern-\\w+] is in Zürich");
      }
      assertThat(post("/tools/large", HttpResponse.BodyHandlers.ofString()))
          .startsWith("look did run, but its result is withheld by rule hide");
    }
  }

  @Test
  void aStepAfterTheToolReplacesWhatTheCallerGets(@TempDir Path folder) throws Exception {
    Jvm jvm =
        Jvm.in(folder)
            .config("policy: {rules: [{id: restock, tool: stock.order, effect: allow}]}")
            .environment("OPENAI_API_KEY", "none")
            .withCapitalsStep();
    try (Jvm.Running host =
        jvm.start(Endpoints.class, "--server.port=0", "--deliberate.tool-endpoints=/tools/*")) {
      String log = host.awaitOutput("Started Endpoints");
      base = "http://127.0.0.1:" + log.replaceFirst("(?s).*started on port (\\d+).*", "$1");

      for (String way : List.of("plain", "writer", "later", "completed")) {
        assertThat(post("/tools/" + way, HttpResponse.BodyHandlers.ofString()))
            .as(way)
            .isEqualTo("ORDER 7 IS IN ZÜRICH");
      }
      assertThat(post("/decide", HttpResponse.BodyHandlers.ofString()))
          .contains("ORDER 7 IS IN")
          .doesNotContain("order 7");
      assertThat(Records.show(jvm.records().forks(), "/chosen/tool", "/outcome_status"))
          .filteredOn(fork -> fork.startsWith("look"))
          .hasSize(4)
          .containsOnly("look success");

      try (Stream<String> events = post("/tools/events", HttpResponse.BodyHandlers.ofLines())) {
        assertThat(events.findFirst().orElseThrow()).matches("data: ?FIRST");
      }
    }
  }

  private <T> T post(String path, HttpResponse.BodyHandler<T> body) throws Exception {
    return http.send(
            HttpRequest.newBuilder(URI.create(base + path))
                .header("Content-Type", "application/json")
                .timeout(Duration.ofMinutes(2))
                .POST(HttpRequest.BodyPublishers.ofString("{\"name\":\"look\"}"))
                .build(),
            body)
        .body();
  }
}
