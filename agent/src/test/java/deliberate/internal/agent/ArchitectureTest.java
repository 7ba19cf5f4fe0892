package deliberate.internal.agent;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import deliberate.internal.engine.Engine;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> MODULES =
      List.of(
          "bootstrap-api",
          "policy-config",
          "core",
          "store-postgres",
          "evidence",
          "decision-runtime",
          "cli",
          "agent");

  /** Any other package is a framework's, so a new framework needs no line here. */
  private static final String[] OURS_AND_BUNDLED = {
    "",
    "deliberate..",
    "java..",
    "javax..",
    "com.sun.net.httpserver..",
    "org.jspecify..",
    "com.fasterxml.jackson..",
    "com.google..",
    "com.nimbusds..",
    "com.zaxxer..",
    "dev.cel..",
    "gg.jte..",
    "net.bytebuddy..",
    "net.jpountz.lz4..",
    "org.apache.commons.compress..",
    "org.bouncycastle..",
    "org.postgresql..",
    "org.sqlite..",
    "org.yaml..",
    "picocli.."
  };

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("deliberate");

  @Test
  void aModuleDependsOnlyOnThoseAboveIt() {
    List<String> upward = new ArrayList<>();
    for (JavaClass type : PRODUCT) {
      assertThat(rank(type)).as(type.getName()).isNotNegative();
      for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
        if (dependency.getTargetClass().getName().startsWith("deliberate.")
            && rank(dependency.getTargetClass()) > rank(type)) {
          upward.add(dependency.getDescription());
        }
      }
    }
    assertThat(upward).isEmpty();
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("deliberate.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void onlyEntryPointsUseTheEngine() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..internal.engine", "..internal.agent")
        .and()
        .haveSimpleNameNotEndingWith("Command")
        .and()
        .doNotHaveSimpleName("CommandContext")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Engine.class)
        .check(PRODUCT);
  }

  @Test
  void onlyCommandsAndTheConsoleCanLoadTheIndex() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..internal.index", "..internal.cli..", "..internal.console..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..internal.index", "org.sqlite..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheConsoleCanLoadNimbus() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..internal.cli.console", "..internal.console..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..internal.console.oidc", "com.nimbusds..")
        .check(PRODUCT);
  }

  @Test
  void onlyKeysAndTimestampsCanLoadBouncyCastle() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..internal.signing", "..internal.timestamp")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.bouncycastle..")
        .check(PRODUCT);
  }

  @Test
  void noTwoClassesShareAName() {
    List<String> names =
        PRODUCT.stream()
            .filter(type -> type.isTopLevelClass() && !type.getName().endsWith("package-info"))
            // Both were released under this name.
            .filter(type -> !type.getName().equals("deliberate.decision.Decision"))
            .map(JavaClass::getSimpleName)
            .toList();
    assertThat(names).doesNotHaveDuplicates();
  }

  @Test
  void onlyTheNamedPackagesArePublic() {
    classes()
        .should()
        .resideInAnyPackage(
            "deliberate.api",
            "deliberate.evidence",
            "deliberate.decision..",
            "deliberate.internal..")
        .check(PRODUCT);
  }

  @Test
  void whatTheHostCanSeeNeedsOnlyTheJdk() {
    String[] visible = {
      "deliberate.api", "deliberate.internal.link", "deliberate.internal.agent.launch"
    };
    classes()
        .that()
        .resideInAnyPackage(visible)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("", "java..", "org.jspecify..", visible[0], visible[1], visible[2])
        .check(PRODUCT);
    classes()
        .that()
        .resideInAPackage("..agent.bridge")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("", "java..", "org.jspecify..", "..agent.bridge")
        .check(PRODUCT);
  }

  @Test
  void onlyHooksNameAFramework() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..agent..hook..", "deliberate..decision..")
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages(OURS_AND_BUNDLED)
        .check(PRODUCT);
  }

  @Test
  void hooksHoldNoPolicyOrJournalLogic() {
    noClasses()
        .that()
        .resideInAPackage("..agent..hook..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "deliberate\\.internal\\.(policy\\.Policy|journal\\.(Journal|RunLog|format\\.Fork)|gate\\.step\\..*|store\\..*)")
        .check(PRODUCT);
  }

  @Test
  void nothingThatRunsInTheHostWritesToStdout() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..internal.cli..")
        .should()
        .accessField(System.class, "out")
        .check(PRODUCT);
  }

  private static int rank(JavaClass type) {
    String source =
        type.getBaseComponentType().getSource().map(found -> found.getUri().toString()).orElse("");
    int rank = -1;
    int last = -1;
    for (int i = 0; i < MODULES.size(); i++) {
      int at = source.lastIndexOf("/" + MODULES.get(i) + "/target/");
      if (at > last) {
        last = at;
        rank = i;
      }
    }
    return rank;
  }
}
