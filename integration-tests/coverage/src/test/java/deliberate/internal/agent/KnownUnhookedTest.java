package deliberate.internal.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.ScriptedModel;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import org.junit.jupiter.api.Test;

class KnownUnhookedTest {
  @Test
  void everyClassAndMethodInTheTableIsInTheRealJar() throws Exception {
    JsonNode rows = table();

    assertThat(rows).hasSizeGreaterThan(10);
    for (JsonNode row : rows) {
      String name = row.path("className").asText();
      try (InputStream in =
          ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
        assertThat(in).as(name).isNotNull();
        String classFile = new String(in.readAllBytes(), ISO_8859_1);
        for (JsonNode method : row.path("methods")) {
          assertThat(classFile.contains(method.asText())).as(name + "#" + method).isTrue();
        }
      }
    }
  }

  /** The agent's classes are on no test's class path. */
  private static JsonNode table() throws Exception {
    URL[] agent = {Jvm.ROOT.resolve("agent/target/classes").toUri().toURL()};
    try (var loader = new URLClassLoader(agent)) {
      Field all =
          loader.loadClass("deliberate.internal.agent.KnownUnhooked").getDeclaredField("ALL");
      all.setAccessible(true);
      return ScriptedModel.JSON.valueToTree(all.get(null));
    }
  }
}
