package deliberate.quarkus;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.ChangedClass;
import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.Session;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuarkusContractTest extends FrameworkContract {
  private static final String RELEASE = Jvm.release("quarkus-langchain4j-core");
  private static final Path EXAMPLE = Jvm.ROOT.resolve("examples/quarkus");
  private static final Path APP = EXAMPLE.resolve("target/quarkus-app");

  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return launch(APP, jvm, args);
  }

  @Override
  protected List<String> variants() {
    return List.of("blocking", "multi", "tokens");
  }

  @Test
  void theExamplesRulesJudgeWhatTheMapperAndTheGuardrailMakeOfACall(@TempDir Path folder)
      throws IOException {
    Session session =
        new Session(
            Jvm.in(folder).config(Files.readString(EXAMPLE.resolve("deliberate.yaml"))),
            this::launch,
            variants(),
            Map.of(
                "coerced", Cases.once("refund", "{\"order\":7,\"amount\":\"90\"}"),
                "rewritten", Cases.once("credit", "{\"order\":\"A\",\"amount\":-1}")));

    for (String variant : variants()) {
      Session.Conversation coerced = session.of(variant, "coerced");
      assertThat(coerced.effects()).containsExactly("refunded 7 90.0");
      assertThat(coerced.show("/chosen/judged_arguments"))
          .containsExactly("{\"order\":\"7\",\"amount\":90.0}");
      assertThat(coerced.show("/conversation_id").get(0)).startsWith("chat-");
    }
    for (String variant : List.of("blocking", "multi")) {
      Session.Conversation rewritten = session.of(variant, "rewritten");
      assertThat(rewritten.effects()).isEmpty();
      assertThat(rewritten.show("/chosen/arguments/amount", "/outcome_status"))
          .containsExactly("1200 blocked", "-1 failure");
    }
    Records records = session.jvm().records();
    assertThat(Records.show(records.seals(), "/outcome_status")).hasSize(6).containsOnly("success");
    assertThat(Records.show(records.seals(), "/seal/hooked").get(0))
        .contains("{\"name\":\"quarkus-langchain4j\",\"version\":\"" + RELEASE + "\"}");
  }

  @Test
  void aLambdaExecutorIsGuardedWithNoAiService(@TempDir Path folder) {
    Jvm jvm = Jvm.in(folder).config(Cases.POLICY);
    Session.Conversation seen =
        new Session(jvm, this::launch, List.of("executor"), Map.of("x", Cases.once("wipe", "{}")))
            .of("executor", "x");
    assertThat(seen.effects()).isEmpty();
    assertThat(seen.show("/outcome_status", "/policy/rule")).containsExactly("blocked no-wipes");
    assertThat(seen.told()).singleElement().asString().contains("Nothing is wiped");
  }

  @Test
  void aCallThatGoesRoundEveryExecutorIsFoundAtTheModel(@TempDir Path folder) {
    assertFoundAtTheModel(folder, "by-hand");
  }

  @Test
  void withItsHookPointRenamedNoToolRuns(@TempDir Path folder) throws IOException {
    Path app = folder.resolve("app");
    try (Stream<Path> files = Files.walk(APP)) {
      for (Path file : files.toList()) {
        Files.copy(file, app.resolve(APP.relativize(file)));
      }
    }
    Path core =
        app.resolve(
            "lib/main/io.quarkiverse.langchain4j.quarkus-langchain4j-core-" + RELEASE + ".jar");
    try (FileSystem jar = FileSystems.newFileSystem(core)) {
      Path service =
          jar.getPath(
              "io/quarkiverse/langchain4j/runtime/aiservice",
              "AiServiceMethodImplementationSupport.class");
      Files.write(service, ChangedClass.renamed(Files.readAllBytes(service), "executeTool"));
    }

    Session session =
        new Session(
            Jvm.in(folder).config(Cases.POLICY),
            (jvm, args) -> launch(app, jvm, args),
            List.of("blocking"),
            Map.of("x", Cases.once("refund", Cases.SMALL)));

    assertThat(session.of("blocking", "x").effects()).isEmpty();
    assertThat(session.of("blocking", "x").ending())
        .contains("ERROR", "quarkus-langchain4j " + RELEASE + " has no", "#executeTool");
  }

  private static Jvm.Result launch(Path app, Jvm jvm, String[] args) {
    List<String> pairs = new ArrayList<>();
    for (String message : List.of(args).subList(1, args.length)) {
      pairs.addAll(List.of(message.substring(0, message.indexOf('/')), message));
    }
    return jvm.environment("OPENAI_BASE_URL", args[0])
        .environment("OPENAI_API_KEY", "none")
        .startWith(
            List.of("-jar", app.resolve("quarkus-run.jar").toString()),
            pairs.toArray(new String[0]))
        .await();
  }
}
