package host.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The busy service in a small heap. Even the short run's results would not fit in it. */
class ServiceSoakTest {
  private static final int REQUESTS = Integer.getInteger("deliberate.soak.requests", 2_500);
  private static final String SMALLEST_RESULT = REQUESTS < 20_000 ? "20000" : "2000";

  @TempDir Path home;

  @Test
  void everyRequestIsServedAndRecordedOnTheFileStore() throws Exception {
    serve("");

    assertThat(home.resolve(".deliberate/runs").toFile().list()).hasSize(REQUESTS);
    assertThat(home.resolve(".deliberate/store/segments").toFile().list()).hasSizeLessThan(200);
  }

  @Test
  void everyRequestIsServedAndShippedOnPostgres(@TempDir Path server) throws Exception {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String url = "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=test";
    postgres("start", server, port);
    try {
      serve("store: {url: '%s', key: %s}".formatted(url, "0123456789abcdef".repeat(4)));

      try (var connection = DriverManager.getConnection(url);
          var statement = connection.createStatement();
          var sealed =
              statement.executeQuery(
                  "SELECT count(*) FROM deliberate_runs WHERE state = 'sealed'")) {
        sealed.next();
        assertThat(sealed.getInt(1)).isEqualTo(REQUESTS);
      }
    } finally {
      postgres("stop", server, port);
    }
  }

  private void serve(String store) throws Exception {
    Jvm jvm =
        Jvm.in(home)
            .config(Files.readString(Path.of("service.yaml")) + store)
            .options("-Xmx128m", "-XX:+ExitOnOutOfMemoryError");
    try (Jvm.Running service =
        jvm.start(Service.class, "8", "0", "" + REQUESTS, SMALLEST_RESULT, "20000")) {
      service.process().waitFor();
      String report = service.await().ok().out().strip();
      System.out.println("microseconds a request, refunds, live MB: " + report);
      String[] figures = report.split(" ", -1);
      assertThat(Integer.parseInt(figures[1])).isEqualTo(REQUESTS);
      assertThat(Double.parseDouble(figures[2])).as("live MB").isLessThan(64);
    }
  }

  private static void postgres(String action, Path folder, int port) throws Exception {
    String script = Jvm.ROOT.resolve("scripts/private-postgres").toString();
    Process process =
        new ProcessBuilder(script, action, folder.toString(), "" + port)
            .redirectErrorStream(true)
            .start();
    byte[] output = process.getInputStream().readAllBytes();
    assertThat(process.waitFor()).as(new String(output, UTF_8)).isZero();
  }
}
