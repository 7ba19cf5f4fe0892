package host.shop;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import deliberate.internal.postgres.server.PrivatePostgres;
import java.nio.file.Files;
import java.nio.file.Path;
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
  void everyRequestIsServedAndShippedOnPostgres() throws Exception {
    try (PrivatePostgres server = PrivatePostgres.ofItsOwn()) {
      serve("store: {url: '%s', key: %s}".formatted(server.url(), "0123456789abcdef".repeat(4)));

      String sealed = "SELECT count(*) FROM deliberate_runs WHERE state = 'sealed'";
      assertThat(PrivatePostgres.sql(server.url(), sealed)).asInt().isEqualTo(REQUESTS);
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
}
