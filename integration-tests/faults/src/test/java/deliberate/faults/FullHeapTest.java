package deliberate.faults;

import static org.assertj.core.api.Assertions.assertThat;

import host.faults.TalkativeHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a full heap leaves behind in a host that lives on. */
class FullHeapTest {
  @TempDir Path home;

  @Test
  void whatRedactsRecordsAndWarningsIsSetUpBeforeTheHostCanFillTheHeap() throws IOException {
    Site.in(home)
        .config(Site.CONFIG + "redact: {kinds: [card, ssn, iban, phone, email]}\n")
        .options("-Xlog:class+init:file=classes.log")
        .run(TalkativeHost.class)
        .ok();

    List<String> setUpSinceMain =
        Files.readAllLines(home.resolve("classes.log")).stream()
            .filter(line -> line.contains(" Initializing ") && !line.contains("(no method)"))
            .dropWhile(line -> !line.contains("TalkativeHost"))
            .toList();
    assertThat(setUpSinceMain)
        .isNotEmpty()
        .noneMatch(line -> line.contains("/detect/") || line.contains("/redaction/"));
  }
}
