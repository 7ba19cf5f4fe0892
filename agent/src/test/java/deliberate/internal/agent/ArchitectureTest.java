package deliberate.internal.agent;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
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
        .resideInAnyPackage(
            "dev.langchain4j..",
            "org.springframework..",
            "io.modelcontextprotocol..",
            "com.openai..",
            "org.bsc..")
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
            "deliberate\\.internal\\.(policy\\.Policy|journal\\.(Journal|RunLog|Fork)|store\\..*)")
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
