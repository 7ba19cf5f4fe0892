package deliberate.internal.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import deliberate.api.Answer;
import deliberate.api.Approvals;
import deliberate.api.Deliberate;
import deliberate.api.Rule;
import deliberate.api.ToolCall;
import deliberate.api.Verdict;
import deliberate.decision.Capability;
import deliberate.decision.DecisionDefinition;
import deliberate.decision.DecisionProvider;
import deliberate.decision.DecisionRequest;
import deliberate.decision.Decisions;
import deliberate.decision.Providers;
import deliberate.internal.endpoint.UnambiguousJson;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.http.ResponseEntity;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** A real Tomcat with Spring Security, and the library's engine: there is no agent here. */
class StarterTest {
  private static final String CONFIG =
      """
      capture: {mode: strict, tools: wire}
      policy:
        rules:
          - {id: no-wipes, tool: wipe, effect: deny, reason: Nothing is wiped}
          - {id: big-refund, tool: refund, when: args.amount > 500, effect: require_approval}
          - {id: gifts, tool: gift, effect: require_approval}
          - {id: restock, tool: stock.order, effect: allow}
      """;
  private static final CountDownLatch ORDERED = new CountDownLatch(1);
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final List<String> RECEIVED = new CopyOnWriteArrayList<>();

  @TempDir static Path folder;
  private static ConfigurableApplicationContext app;

  @RestController
  @EnableAutoConfiguration
  static class Shop {
    @RequestMapping({"/tools", "/tools/now", "/open"})
    ResponseEntity<String> call(@RequestBody(required = false) String body) {
      RECEIVED.add(String.valueOf(body));
      if (body != null && body.contains("explode")) {
        throw new IllegalStateException("the warehouse is on fire");
      }
      return ResponseEntity.status(body != null && body.contains("missing") ? 404 : 200).body("ok");
    }

    @RequestMapping("/tools/later")
    Callable<ResponseEntity<String>> later() {
      return () -> ResponseEntity.status(503).body("later");
    }

    @Bean
    Rule noExports() {
      return Rule.deny("no-exports", "Data stays here", call -> call.tool().equals("export"));
    }

    @Bean
    Approvals.Handler giftsAreFine() {
      return held ->
          Optional.of(Answer.approve("desk")).filter(yes -> held.request().tool().equals("gift"));
    }

    @Bean
    DecisionDefinition restock() {
      return DecisionDefinition.of("restock", "Keep the shelf full", List.of("wait", "order"))
          .capability("order", "stock.order")
          .hitl("order");
    }

    @Bean
    DecisionProvider decisionModel() {
      return Providers.mock("order", 1);
    }

    @Bean("stock.order")
    Capability order() {
      return call -> {
        ORDERED.countDown();
        return "ordered";
      };
    }

    @Bean
    UserDetailsService users() {
      return name -> User.withUsername(name).password("secret").roles("AGENT").build();
    }

    /** The default would spend most of the test's time hashing. */
    @Bean
    PasswordEncoder asTyped() {
      return new PasswordEncoder() {
        @Override
        public String encode(CharSequence password) {
          return password.toString();
        }

        @Override
        public boolean matches(CharSequence password, String stored) {
          return stored.contentEquals(password);
        }
      };
    }

    @Bean
    SecurityFilterChain security(HttpSecurity http) throws Exception {
      return http.csrf(csrf -> csrf.disable()).httpBasic(Customizer.withDefaults()).build();
    }
  }

  @BeforeAll
  static void start() throws IOException {
    Path config = Files.writeString(folder.resolve("deliberate.yaml"), CONFIG);
    System.setProperty("deliberate.config", config.toString());
    app =
        new SpringApplicationBuilder(Shop.class)
            .lazyInitialization(true)
            .properties(
                "server.address=127.0.0.1",
                "server.port=0",
                "server.tomcat.max-swallow-size=-1",
                "spring.main.banner-mode=off",
                "logging.level.root=off",
                "deliberate.tool-endpoints=/tools/**")
            .run();
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  @BeforeEach
  void forget() {
    RECEIVED.clear();
  }

  @Test
  void decisionsAreMadeOfTheApplicationsBeansAndGoOnOnceApproved() throws Exception {
    var waiting =
        app.getBean(Decisions.class).decide(DecisionRequest.named("restock").execute(true));
    assertThat(waiting.decision()).isEqualTo("order");
    assertThat(ORDERED.getCount()).isOne();
    app.getBean(Approvals.class).answer(waiting.hitl().approvalId(), Answer.approve("buyer"));
    assertThat(ORDERED.await(60, TimeUnit.SECONDS)).isTrue();
  }

  @Test
  void anAllowedCallReachesTheEndpointAsSentAndIsRecordedForItsUser() throws Exception {
    String body = "{ \"tool\": \"look\", \"arguments\": {\"town\": \"Zürich\"} }";
    assertThat(post("/tools", body).body()).isEqualTo("ok");
    assertThat(RECEIVED).containsExactly(body);
    JsonNode fork = fork("look");
    assertThat(fork.at("/chosen/arguments/town").asText()).isEqualTo("Zürich");
    assertThat(fork.get("principal").toString()).contains("ada", "AGENT");
    assertThat(fork.get("outcome_status").asText()).isEqualTo("success");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/tools", "/tools/now", "/%74ools"})
  void aDeniedCallIsA403ThatNamesTheRule(String path) throws Exception {
    HttpResponse<String> response = post(path, "{\"name\":\"wipe\"}");
    assertThat(response.statusCode()).isEqualTo(403);
    assertThat(response.headers().firstValue("Content-Type").orElse(""))
        .startsWith("application/json");
    assertThat(JSON.readTree(response.body()).get("rule").asText()).isEqualTo("no-wipes");
    assertThat(RECEIVED).isEmpty();
  }

  @Test
  void aHeldCallIsA409AndRunsOnceWhenApproved() throws Exception {
    String body = "{\"name\":\"refund\",\"arguments\":{\"amount\":900}}";
    HttpResponse<String> held = post("/tools", body);
    assertThat(held.statusCode()).isEqualTo(409);
    app.getBean(Approvals.class)
        .answer(JSON.readTree(held.body()).get("approval_id").asText(), Answer.approve("grace"));
    assertThat(post("/tools", body).statusCode()).isEqualTo(200);
    assertThat(post("/tools", body).statusCode()).isEqualTo(409);
    assertThat(RECEIVED).containsExactly(body);
  }

  @Test
  void anUnexplainedCallIsA428AndTheEndpointNeverGetsTheExplanation() throws Exception {
    assertThat(post("/tools", "{\"name\":\"wire\",\"arguments\":{\"n\":1}}").statusCode())
        .isEqualTo(428);
    String explained =
        "{\"name\":\"wire\",\"arguments\":{\"_deliberation\":{\"reasoning\":\"Due\"},\"n\":1}}";
    assertThat(post("/tools", explained).statusCode()).isEqualTo(200);
    assertThat(RECEIVED).containsExactly("{\"name\":\"wire\",\"arguments\":{\"n\":1}}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "not json",
        "[{\"name\":\"wipe\"}]",
        "{\"name\":\"look\",\"tool\":\"wipe\"}",
        "{\"name\":\"look\",\"name\":\"wipe\"}",
        "{\"name\":\"refund\",\"arguments\":{\"amount\":1,\"amount\":900}}"
      })
  void aBodyThatCannotBeReadOneWayIsA400(String body) throws Exception {
    HttpResponse<String> response = post("/tools", body);
    assertThat(response.statusCode()).isEqualTo(400);
    assertThat(JSON.readTree(response.body()).get("error").asText()).isEqualTo("bad_request");
    assertThat(RECEIVED).isEmpty();
  }

  @Test
  void aBodyPastTheLimitIsRefused() throws Exception {
    HttpResponse<String> response =
        post("/tools", "{\"name\":\"look\"}" + " ".repeat(UnambiguousJson.MAX_REQUEST_BYTES));
    assertThat(response.statusCode()).isEqualTo(400);
    assertThat(response.body()).contains("16 MiB");
    assertThat(RECEIVED).isEmpty();
  }

  @Test
  void noOtherMethodOrQueryCarriesACallPastTheGate() throws Exception {
    assertThat(send("PUT", "/tools", "{\"name\":\"wipe\"}").statusCode()).isEqualTo(405);
    assertThat(send("GET", "/tools", "{\"name\":\"wipe\"}").statusCode()).isEqualTo(405);
    assertThat(post("/tools?name=wipe", "{\"name\":\"look\"}").statusCode()).isEqualTo(400);
    assertThat(RECEIVED).isEmpty();
    assertThat(send("GET", "/tools", "").statusCode()).isEqualTo(200);
    assertThat(post("/open", "{\"name\":\"wipe\"}").statusCode()).isEqualTo(200);
  }

  @Test
  void anErrorStatusOrAnExceptionIsAFailureEvenWhenItComesLater() throws Exception {
    assertThat(post("/tools", "{\"name\":\"missing\"}").statusCode()).isEqualTo(404);
    assertThat(post("/tools", "{\"name\":\"explode\"}").statusCode()).isEqualTo(500);
    assertThat(post("/tools/later", "{\"name\":\"slow\"}").statusCode()).isEqualTo(503);
    Map.of("missing", "HTTP 404", "explode", "on fire", "slow", "HTTP 503")
        .forEach(
            (tool, summary) ->
                assertThat(fork(tool).toString())
                    .contains("\"outcome_status\":\"failure\"", summary));
  }

  @Test
  void ruleAndHandlerBeansAreInForceThoughBeansAreLazy() throws Exception {
    assertThat(post("/tools", "{\"name\":\"export\"}").body()).contains("no-exports");
    assertThat(post("/tools", "{\"name\":\"gift\"}").statusCode()).isEqualTo(200);
  }

  @Test
  void aRuleBeanGoesWithItsContext() {
    ToolCall call = ToolCall.of("sing", "{}");
    try (var context = new AnnotationConfigApplicationContext()) {
      context.registerBean(
          Rule.class, () -> Rule.deny("quiet", "Not here", input -> input.tool().equals("sing")));
      context.register(ApiBeans.class);
      context.refresh();
      assertThat(Deliberate.evaluate(call)).isInstanceOf(Verdict.Deny.class);
    }
    assertThat(Deliberate.evaluate(call)).isInstanceOf(Verdict.Allow.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tools", "/tools/{name}", "/api/*/tools", "/tools*", "/"})
  void aPatternThatWouldGuardNothingIsAnError(String pattern) {
    StandardEnvironment environment = new StandardEnvironment();
    environment
        .getPropertySources()
        .addFirst(new MapPropertySource("test", Map.of("deliberate.tool-endpoints", pattern)));
    assertThatThrownBy(
            () -> new ToolEndpointBeans.OnServlets().deliberateToolEndpoints(environment))
        .hasMessageContainingAll("deliberate.tool-endpoints", pattern);
  }

  private static HttpResponse<String> post(String path, String body) throws Exception {
    return send("POST", path, body);
  }

  private static HttpResponse<String> send(String method, String path, String body)
      throws Exception {
    String port = app.getEnvironment().getProperty("local.server.port");
    String user = Base64.getEncoder().encodeToString("ada:secret".getBytes(StandardCharsets.UTF_8));
    return HTTP.send(
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .header("Authorization", "Basic " + user)
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  /** Waits for it, since a client may have its answer before the fork is written. */
  private static JsonNode fork(String tool) {
    try {
      for (int attempt = 0; attempt < 3_000; attempt++) {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> runs = Files.list(folder.resolve(".deliberate/runs"))) {
          for (Path run : runs.toList()) {
            lines.addAll(Files.readAllLines(run));
          }
        }
        for (String line : lines) {
          if (line.contains("\"tool\":\"" + tool + "\"")) {
            return JSON.readTree(line);
          }
        }
        Thread.sleep(20);
      }
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
    throw new AssertionError("no fork of " + tool);
  }
}
