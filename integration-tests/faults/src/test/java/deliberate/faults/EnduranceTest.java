package deliberate.faults;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.evidence.Evidence;
import deliberate.evidence.RunCheck;
import deliberate.internal.harness.Jvm;
import host.faults.LongLivedHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnduranceTest {
  private static final int CALLS = Integer.getInteger("deliberate.soak.calls", 40_000);
  private static final int CONVERSATIONS =
      Integer.getInteger("deliberate.soak.conversations", 4_400);

  /** Over the short runs, a leak of 35 bytes a call or 320 a conversation would exceed this. */
  private static final long HEAP_NOISE_BYTES = 1 << 20;

  private static final String CONFIG =
      """
      journal: {sync: never}
      memory_mb: 4
      methods:
        - {class: host.faults.LongLivedHost, method: lookUp}
      policy:
        rules:
          - {id: look-first, tool: refund, when: "size(history) == 0", effect: deny}
          - {id: searches, tool: search, limit: {max: 5, per: conversation}, effect: deny}
      """;

  @TempDir Path home;

  @Test
  void memoryAndOpenFilesStayFlatOverManyCalls() throws Exception {
    assertFlat("calls", CALLS);
    assertThat(forksInSealedFiles()).isEqualTo(CALLS);
  }

  @Test
  void memoryAndOpenFilesStayFlatOverManyAbandonedConversations() throws Exception {
    assertFlat("conversations", CONVERSATIONS);
    assertThat(forksInSealedFiles()).isEqualTo(2L * CONVERSATIONS);
  }

  private void assertFlat(String work, int count) throws InterruptedException {
    String report;
    // Else a collection may leave dead objects in place, and they count as used.
    Jvm site = Site.in(home).config(CONFIG).options("-XX:MarkSweepAlwaysCompactCount=1");
    try (Jvm.Running host = site.start(LongLivedHost.class, work, "" + count)) {
      host.process().waitFor();
      report = host.await().ok().out();
    }
    System.out.print(work + ", heap bytes, open files:\n" + report);
    List<long[]> quarters =
        report
            .lines()
            .map(line -> Stream.of(line.split(" ")).mapToLong(Long::parseLong).toArray())
            .toList();
    assertThat(quarters).hasSize(4);
    assertThat(quarters.get(3)[1] - quarters.get(0)[1]).as("heap").isLessThan(HEAP_NOISE_BYTES);
    assertThat(quarters.get(3)[2] - quarters.get(0)[2]).as("open files").isLessThan(5);
  }

  private long forksInSealedFiles() throws IOException {
    long forks = 0;
    try (var files = Files.newDirectoryStream(home.resolve(".deliberate/runs"))) {
      for (Path file : files) {
        RunCheck check = Evidence.check(file);
        assertThat(check.errors()).isEmpty();
        assertThat(check.sealed()).as("%s is sealed", file).isTrue();
        forks += check.forks();
      }
    }
    return forks;
  }
}
