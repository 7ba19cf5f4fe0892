package deliberate.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SignatureTest {
  private static final Pattern TYPE = Pattern.compile("(?:class|interface) ([\\w.$]+)");

  @ParameterizedTest
  @ValueSource(strings = {"bootstrap-api", "evidence", "decision-runtime", "testkit"})
  void thePublicApiIsAsListedAndNamesNothingInternal(String module) throws IOException {
    Set<String> signatures = new TreeSet<>();
    String type = null;
    for (String line : javap(Jvm.ROOT.resolve(module).resolve("target/classes"))) {
      if (line.endsWith("{")) {
        Matcher name = TYPE.matcher(line);
        type = line.startsWith("public ") && name.find() ? name.group(1) : null;
      } else if (!line.endsWith(";")) {
        continue;
      }
      if (type != null) {
        signatures.add(type + ": " + line.replaceAll("^ +|synchronized |( \\{|;)$", ""));
      }
    }
    assertThat(signatures).noneMatch(line -> line.contains("deliberate.internal."));
    ReleasedList.check(module, signatures);
  }

  /** It reads class files, so optional libraries that signatures name need not be here. */
  private static List<String> javap(Path classes) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-protected", "-constants"));
    try (Stream<Path> files = Files.walk(classes)) {
      files
          .filter(file -> !file.startsWith(classes.resolve("deliberate/internal")))
          .map(Path::toString)
          .filter(file -> file.endsWith(".class"))
          .forEach(arguments::add);
    }
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    int exit =
        ToolProvider.findFirst("javap")
            .orElseThrow()
            .run(out, out, arguments.toArray(String[]::new));
    assertThat(exit).as("%s", text).isZero();
    return text.toString().lines().toList();
  }
}
