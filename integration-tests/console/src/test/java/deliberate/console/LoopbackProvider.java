package deliberate.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;

/** npm's {@code oidc-provider}, as {@code provider/provider.mjs} sets it up. */
record LoopbackProvider(Jvm.Running node, String issuer) implements AutoCloseable {
  private static final Path FOLDER = Jvm.ROOT.resolve("integration-tests/console/provider");
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  static LoopbackProvider start(Path logs, String callback)
      throws IOException, InterruptedException {
    install();
    Path out = logs.resolve("provider.out");
    Path err = logs.resolve("provider.err");
    Process process =
        new ProcessBuilder("node", "provider.mjs", callback)
            .directory(FOLDER.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    Jvm.Running node = new Jvm.Running(process, out, err);
    return new LoopbackProvider(
        node, node.awaitOutput("ISSUER").replaceFirst("(?s).*ISSUER (\\S+).*", "$1"));
  }

  /** Changes the provider's settings. The JSON is written with single quotes. */
  void set(String json) throws IOException, InterruptedException {
    var request =
        HttpRequest.newBuilder(URI.create(issuer + "/control"))
            .POST(HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')));
    assertThat(HTTP.send(request.build(), HttpResponse.BodyHandlers.discarding()).statusCode())
        .isEqualTo(200);
  }

  @Override
  public void close() {
    node.close();
  }

  private static void install() throws IOException, InterruptedException {
    Path installed = FOLDER.resolve("node_modules/.package-lock.json");
    long wanted = FOLDER.resolve("package-lock.json").toFile().lastModified();
    if (Files.exists(installed) && installed.toFile().lastModified() >= wanted) {
      return;
    }
    Process npm =
        new ProcessBuilder("npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts")
            .directory(FOLDER.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(npm.getInputStream().readAllBytes(), UTF_8);
    assertThat(npm.waitFor()).as(output).isZero();
  }
}
