package deliberate.faults;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import host.faults.CrowdedHost;
import host.faults.TalkativeHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a full heap or stack leaves behind in a host that lives on. */
class FullHeapTest {
  private static final String REPORTED =
      "host.faults.Till loaded unhooked, as happens when heap or stack runs out, so its tools may"
          + " have run UNGUARDED";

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

  @Test
  void aClassThatLoadedUnhookedIsHookedAndReported() throws IOException {
    Jvm site = crowded();
    Jvm.Result host = site.run(CrowdedHost.class, "heap").ok();

    assertThat(host.out()).contains("Denied by rule no-paying");
    assertThat(host.err()).contains(REPORTED);
    assertThat(site.cli("doctor").out()).contains(REPORTED);
  }

  @Test
  void oneThatLoadedOnAFullStackIsReportedAtExitAtTheLatest() {
    assertThat(crowded().run(CrowdedHost.class, "stack").ok().err()).contains(REPORTED);
  }

  @Test
  void aHostThatEndsOnItsFirstLackOfMemoryNeverRunsSuchAClass() {
    Jvm site = crowded().options("-XX:+ExitOnOutOfMemoryError");
    Jvm.Result host = site.run(CrowdedHost.class, "heap");

    assertThat(host.out()).startsWith("Terminating due to java.lang.OutOfMemoryError");
    assertThat(home.resolve("effects.txt")).doesNotExist();
  }

  private Jvm crowded() {
    return Site.in(home)
        .config(Site.CONFIG + "    - {id: no-paying, tool: pay, effect: deny}\n")
        .options("-XX:+UseSerialGC");
  }
}
