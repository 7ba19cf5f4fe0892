package deliberate.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import host.faults.ObedientHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskTest {
  @TempDir Path home;
  private Path dir;
  private Jvm site;
  private Jvm.Running host;
  private boolean mounted;

  @BeforeEach
  void makeSite() throws IOException {
    site = Site.in(home);
    dir = Files.createDirectory(home.resolve(".deliberate"));
  }

  @AfterEach
  void tidy() throws Exception {
    if (host != null) {
      host.close();
    }
    if (mounted) {
      assertThat(succeeds("umount", dir.toString())).isTrue();
    }
  }

  @Test
  void onAFullDiskCallsAreRefusedUntilThereIsRoom() throws Exception {
    mount("size=512k");
    host = site.start(ObedientHost.class);
    assertThat(call("pay", "before")).isEqualTo("done");

    Path filler = fill();
    // A file's last block still has room for a few lines.
    String outcome = "done";
    for (int i = 0; i < 50 && outcome.equals("done"); i++) {
      outcome = call("pay", "filling-" + i);
    }
    assertThat(outcome).contains("pay was not run", "No space left on device");
    assertThat(call("run", "full")).contains("ship was not run", "No space left on device");

    Files.delete(filler);
    assertThat(call("pay", "after")).isEqualTo("done");
    assertThat(call("run", "after-in-run")).isEqualTo("done");
    finish();
    assertThat(Site.effects(site)).doesNotContain("full");
    assertThat(Site.audit(site).unknown()).isZero();
  }

  @Test
  void whatAProcessCouldNotWriteBeforeItEndedIsRecovered() throws Exception {
    mount("size=512k");
    host = site.start(ObedientHost.class);
    call("pay", "before");
    Path filler = fill();
    for (int i = 0; i < 20; i++) {
      call(i % 4 == 3 ? "run" : "pay", "filling-" + i);
    }
    finish();

    Files.delete(filler);
    site.cli("recover").ok();
    assertThat(Site.audit(site).effects()).isBetween(1L, 20L);
  }

  @Test
  void inAReadOnlyFolderCallsAreRefusedUntilItIsWritable() throws Exception {
    mount("ro");
    host = site.start(ObedientHost.class);
    assertThat(call("pay", "early")).contains("pay was not run", "Read-only file system");
    assertThat(call("run", "early-in-run")).contains("ship was not run", "Read-only file system");

    assertThat(succeeds("mount", "-o", "remount,rw", dir.toString())).isTrue();
    assertThat(call("pay", "late")).isEqualTo("done");
    finish();
    assertThat(Site.effects(site)).containsExactly("late");
    Site.audit(site);
  }

  @Test
  void whereNothingIsEnforcedToolsRunUnrecordedAndTheCauseIsSaidOnce() throws Exception {
    Files.delete(dir);
    Files.writeString(dir, "a file in the folder's place");
    host = site.config(Site.CONFIG + "mode: observe\n").start(ObedientHost.class);

    assertThat(call("pay", "first")).isEqualTo("done");
    assertThat(call("pay", "second")).isEqualTo("done");
    assertThat(finish().err()).containsOnlyOnce("cannot be written");
  }

  @Test
  void aDeletedFolderIsMadeAgainAndLaterCallsAreRecorded() throws Exception {
    host = site.start(ObedientHost.class);
    call("pay", "lost");
    // The host's first report would otherwise make files while these are being deleted.
    for (int i = 0; i < 100 && site.cli("fleet", "--json").ok().out().isBlank(); i++) {
      Thread.sleep(100);
    }
    try (Stream<Path> files = Files.walk(dir)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
    Files.write(home.resolve("effects.txt"), new byte[0]);

    assertThat(call("pay", "kept")).isEqualTo("done");
    assertThat(call("run", "kept-in-run")).isEqualTo("done");
    host.close();
    site.cli("recover").ok();
    assertThat(Site.audit(site).effects()).isEqualTo(2);
    assertThat(Records.show(site.records().forks(), "/previous_run_id").get(0)).startsWith("run_");
    assertThat(dir.resolve("policies")).isNotEmptyDirectory();
  }

  @Test
  void anInterruptedThreadIsRecordedKeepsItsFlagAndBreaksNoFile() throws Exception {
    String limit = "    - {id: cap, tool: ship, limit: {max: 2, per: 1h}, effect: deny}\n";
    host = site.config(Site.CONFIG + limit).start(ObedientHost.class);

    assertThat(call("interrupted", "first")).isEqualTo("done, interrupted true");
    assertThat(call("interrupted", "second")).isEqualTo("done, interrupted true");
    assertThat(call("run", "third")).contains("cap");
    assertThat(call("pay", "fourth")).isEqualTo("done");
    finish();
    assertThat(Site.audit(site).effects()).isEqualTo(5);
  }

  private String call(String verb, String id) throws Exception {
    host.process().getOutputStream().write((verb + " " + id + "\n").getBytes(UTF_8));
    host.process().getOutputStream().flush();
    String output = host.awaitOutput("[" + id + "]");
    int end = output.indexOf(" [" + id + "]");
    return output.substring(output.lastIndexOf(id + ": ", end) + id.length() + 2, end);
  }

  private Jvm.Result finish() throws IOException {
    host.process().getOutputStream().close();
    return host.await().ok();
  }

  private void mount(String options) throws InterruptedException {
    mounted = succeeds("mount", "-t", "tmpfs", "-o", options, "tmpfs", dir.toString());
    assumeTrue(mounted, "this user may not mount a tmpfs");
  }

  private Path fill() {
    Path filler = dir.resolve("filler");
    assertThatIOException().isThrownBy(() -> Files.write(filler, new byte[1 << 20]));
    return filler;
  }

  private static boolean succeeds(String... command) throws InterruptedException {
    try {
      return new ProcessBuilder(command).redirectErrorStream(true).start().waitFor() == 0;
    } catch (IOException noSuchProgram) {
      return false;
    }
  }
}
