package deliberate.neighbours;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.ChangedClass;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.ScriptedModel.Turn;
import deliberate.internal.harness.Session;
import host.neighbours.LateRules;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** What cannot be hooked, when a halt or a rule comes after it has loaded. */
class LateEnforcementTest {
  private static final String TOOLS = "dev.langchain4j.service.tool.";
  private static final String METHODS =
      """
      methods:
        - {class: Generated, method: wipe}
        - {class: host.neighbours.Assistants.Tools, method: wipe}
      """;
  private static final String UNGUARDED = "its tools run UNGUARDED";
  private static final Map<String, List<Turn>> WIPE =
      Map.of("wipe", Cases.once("wipe", "{\"target\":\"all\"}"));

  @TempDir Path folder;

  @Test
  void aFrameworkWithoutItsHookPointIsRefusedForAsLongAsALateRuleStands() throws IOException {
    Session session = chat(withoutHookPoint(), "before", "ruled", "after");

    assertThat(session.of("before", "wipe").effects()).containsExactly("wiped all");
    assertThat(session.of("ruled", "wipe").effects()).isEmpty();
    assertThat(session.of("ruled", "wipe").ending())
        .contains("ERROR", "has no " + TOOLS + "ToolService#executeWithErrorHandling");
    assertThat(session.of("after", "wipe").effects()).containsExactly("wiped all");
    assertThat(session.result().err())
        .containsSubsequence("its tool calls are not recorded", "ToolService are now refused")
        .doesNotContain("its tools will not run");
  }

  @Test
  void aFrameworkWithoutItsHookPointIsRefusedDuringAHalt() throws IOException {
    Jvm jvm = withoutHookPoint();
    jvm.cli("halt").ok();

    Jvm.Result result = jvm.run(LateRules.class, "http://localhost/never-asked");

    assertThat(result.exit()).isNotZero();
    assertThat(result.err())
        .contains("IllegalStateException: Deliberate: ", "its tools will not run during a halt");
  }

  @Test
  void aCallWhoseHookFailsIsStoppedByAHaltThoughThereAreNoRules() throws IOException {
    Jvm jvm = changed(TOOLS + "DefaultToolExecutor", "prepareArguments");
    assertThat(chat(jvm, "plain").of("plain", "wipe").effects()).containsExactly("wiped all");

    jvm.cli("halt").ok();
    Session.Conversation halted = chat(jvm, "plain").of("plain", "wipe");

    assertThat(halted.effects()).isEmpty();
    assertThat(halted.ending()).contains("Deliberate stopped a call, because its guard on");
  }

  @Test
  void aClassThatCannotBeWovenDoesNotLoadUnderAPolicy() throws IOException {
    Jvm.Result result =
        withUnweavableClass().config(METHODS + Cases.POLICY).run(LateRules.Steps.class, "wipe");

    assertThat(result.out())
        .contains("wipe failed: java.lang.ClassFormatError")
        .doesNotContain("RAN");
    assertThat(result.err()).contains("Generated cannot be hooked", "its tools will not run");
  }

  @Test
  void aClassThatCouldNotBeWovenIsReportedWhenARuleIsAdded() throws IOException {
    Jvm.Result result =
        withUnweavableClass().config(METHODS).run(LateRules.Steps.class, "wipe", "rule", "wipe");

    assertThat(result.ok().err())
        .containsSubsequence(
            "are not recorded", "STEP rule", "Generated cannot be", UNGUARDED, "STEP wipe")
        .containsOnlyOnce(UNGUARDED);
  }

  @Test
  void aClassThatWasLoadedBeforeTheAttachAndCouldNotBeWovenIsReportedWhenAHaltBegins()
      throws Exception {
    Jvm jvm = withUnweavableClass().config(METHODS).agents().options("-Djar=" + Jvm.JAR);

    try (Jvm.Running host = jvm.start(LateRules.Steps.class, "wipe", "attach", "wait")) {
      assertThat(host.awaitOutput("STEP wait")).contains("not recorded").doesNotContain(UNGUARDED);
      jvm.cli("halt").ok();

      assertThat(host.awaitOutput(UNGUARDED)).containsSubsequence("STEP wait", "Generated cannot");
    }
  }

  @Test
  void anAttachThatCannotWeaveOneClassUnderAPolicyFailsAndGuardsTheOthers() throws IOException {
    Jvm jvm =
        withUnweavableClass().config(METHODS + Cases.POLICY).agents().options("-Djar=" + Jvm.JAR);

    Jvm.Result result = jvm.run(LateRules.Steps.class, "wipeOther", "wipe", "attach", "wipeOther");

    assertThat(result.out())
        .containsSubsequence("attach failed", "wipeOther failed", "Nothing is wiped")
        .containsOnlyOnce("RAN wiped other");
    assertThat(result.err()).containsSubsequence("Generated was loaded already", UNGUARDED);
    assertThat(jvm.records().seals()).hasSize(1);
  }

  private static Session chat(Jvm jvm, String... variants) {
    return new Session(
        jvm, (same, args) -> same.run(LateRules.class, args), List.of(variants), WIPE);
  }

  private Jvm withoutHookPoint() throws IOException {
    return changed(TOOLS + "ToolService", "executeWithErrorHandling");
  }

  private Jvm changed(String className, String member) throws IOException {
    return Jvm.in(folder)
        .classPath(ChangedClass.classPath(folder.resolve("changed"), className, member));
  }

  /** Its one method is nearly as long as the JVM allows, so nothing can be added to it. */
  private Jvm withUnweavableClass() throws IOException {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V11, Opcodes.ACC_PUBLIC, "Generated", null, "java/lang/Object", null);
    MethodVisitor wipe =
        writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "wipe", "()V", null, null);
    for (int i = 0; i < 65_525; i++) {
      wipe.visitInsn(Opcodes.NOP);
    }
    wipe.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        "deliberate/internal/harness/Shop",
        "ping",
        "()Ljava/lang/String;",
        false);
    wipe.visitInsn(Opcodes.RETURN);
    wipe.visitMaxs(0, 0);
    Path classes = Files.createDirectory(folder.resolve("generated"));
    Files.write(classes.resolve("Generated.class"), writer.toByteArray());
    return Jvm.in(folder)
        .classPath(classes + File.pathSeparator + System.getProperty("java.class.path"));
  }
}
