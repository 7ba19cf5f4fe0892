package example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShopTest {
  private final HttpClient http = HttpClient.newHttpClient();
  private String base;

  @Test
  void theAssistantAndTheEndpointPassOneGate(@TempDir Path folder) throws Exception {
    Jvm jvm =
        Jvm.in(folder)
            .config(Files.readString(Path.of("deliberate.yaml")))
            .environment("OPENAI_API_KEY", "none");
    try (ScriptedModel model = new ScriptedModel();
        Jvm.Running shop =
            jvm.start(
                Shop.class, "--server.port=0", "--spring.ai.openai.base-url=" + model.url())) {
      String log = shop.awaitOutput("Started Shop");
      base = "http://127.0.0.1:" + log.replaceFirst("(?s).*started on port (\\d+).*", "$1");
      String large = "{\"order\":\"A\",\"amount\":900}";
      model.script("Refund order A", Cases.once("refund", large));

      assertThat(post("/chat", "Refund order A").body()).isEqualTo("done");
      assertThat(post("/tools", call("deleteCustomer", "{}")).statusCode()).isEqualTo(403);
      HttpResponse<String> held = post("/tools", call("refund", large));
      assertThat(held.statusCode()).isEqualTo(409);
      String id = ScriptedModel.parse(held.body()).get("approval_id").asText();
      assertThat(send(HttpRequest.newBuilder(URI.create(base + "/held"))).body()).contains(id);

      jvm.cli("approvals", "approve", id, "--as", "finance").ok();
      assertThat(post("/tools", call("refund", large)).body())
          .isEqualTo("Refunded 900.0 on order A");
      shop.process().destroy();
      assertThat(shop.await().err()).containsOnlyOnce("deliberate: config");
    }
    assertThat(Records.show(jvm.records().forks(), "/source", "/chosen/tool", "/outcome_status"))
        .containsExactlyInAnyOrder(
            "spring-ai refund blocked",
            "api deleteCustomer blocked",
            "api refund blocked",
            "api refund success");
  }

  private static String call(String tool, String arguments) {
    return "{\"name\":\"" + tool + "\",\"arguments\":" + arguments + "}";
  }

  private HttpResponse<String> post(String path, String body) throws Exception {
    return send(
        HttpRequest.newBuilder(URI.create(base + path))
            .header("Content-Type", path.equals("/chat") ? "text/plain" : "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
