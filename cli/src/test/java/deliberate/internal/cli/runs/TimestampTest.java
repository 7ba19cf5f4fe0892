package deliberate.internal.cli.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.cli.CliRun;
import deliberate.internal.engine.Engine;
import deliberate.internal.json.Json;
import deliberate.internal.timestamp.TimestampAuthority;
import deliberate.internal.timestamp.TimestampReply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimestampTest {
  private static final byte[] DATA = "a checkpoint\n".getBytes(UTF_8);

  private static final String EVENTS =
      "events: [{file: events.jsonl, types: [checkpoint.timestamped]}]";

  @TempDir Path home;
  private LocalAuthority local;
  private TimestampAuthority authority;

  @BeforeEach
  void start() throws IOException {
    local = new LocalAuthority(home);
    authority = new TimestampAuthority(local.url());
  }

  @AfterEach
  void stop() {
    local.close();
  }

  @Test
  void openSslVerifiesATimestampForItsOwnDataAlone() throws IOException {
    Instant before = Instant.now().minusSeconds(1);
    byte[] reply = authority.stamp(DATA);
    Path file = Files.write(home.resolve("ours.tsr"), reply);
    assertThat(local.verify(Files.write(home.resolve("data"), DATA), file))
        .contains("Verification: OK");
    assertThat(local.verify(file, file)).contains("Verification: FAILED");
    assertThat(TimestampReply.timeOf(reply, DATA)).isBetween(before, Instant.now());
    assertThatThrownBy(() -> TimestampReply.timeOf(reply, reply))
        .hasMessageContaining("something else");
  }

  @Test
  void aReplyThatIsNoTimestampOfThisRequestIsRefusedWithItsCause() throws IOException {
    byte[] earlier = authority.stamp(DATA);
    assertRefused(earlier, "nonce");
    assertRefused(Arrays.copyOf(earlier, 100), "not an RFC 3161 reply");
    assertRefused("<html>".getBytes(UTF_8), "not an RFC 3161 reply");
    assertRefused(new byte[] {0x30, 5, 0x30, 3, 2, 1, 2}, "refused with status 2");
    assertRefused(new byte[70_000], "over 64 KiB");
    byte[] nested = new byte[60_000];
    for (int i = 0; i < nested.length; i++) {
      nested[i] = (byte) (i % 2 == 0 ? 0x30 : 0x80);
    }
    assertRefused(nested, "not an RFC 3161 reply");
  }

  @Test
  void theApplicationTheCommandAndAPackAllGiveATimestampThatOpenSslVerifies() throws Exception {
    var folder = new RecordedFolder(home, "timestamp_url: '" + local.url() + "'", EVENTS);
    try (Engine engine = folder.engine(0)) {
      call(engine);
      engine.checkpointer().current();
      engine.joinStore();
      Path events = home.resolve("events.jsonl");
      for (int i = 0; i < 600 && (!Files.exists(events) || Files.size(events) == 0); i++) {
        Thread.sleep(100);
      }
    }
    Object event = Json.parse(Files.readAllLines(home.resolve("events.jsonl")).get(0));
    Path note = home.resolve("note");
    Path reply = home.resolve("saved.tsr");
    Files.writeString(note, (String) Json.at(event, "data", "checkpoint"));
    Files.write(reply, Base64.getDecoder().decode((String) Json.at(event, "data", "timestamp")));
    assertThat(local.verify(note, reply)).contains("Verification: OK");

    Files.delete(reply);
    Files.writeString(note, folder.cli("checkpoint", "--timestamp", reply).out());
    assertThat(local.verify(note, reply)).contains("Verification: OK");

    Path pack = home.resolve("pack");
    folder.cli("export", "--out", pack);
    assertThat(
            local.verify(
                pack.resolve("ledger/checkpoint.txt"), pack.resolve("ledger/checkpoint.tsr")))
        .contains("Verification: OK");
    assertThat(folder.cli("verify", pack).out()).contains("Its timestamp says");
  }

  @Test
  void anAuthorityThatIsDownStopsNoCallCheckpointOrExport() throws IOException {
    var folder = new RecordedFolder(home, "timestamp_url: '" + local.url() + "'", "");
    local.change =
        reply -> {
          throw new IllegalStateException("the server drops the connection");
        };
    try (Engine engine = folder.engine(0)) {
      engine.joinStore();
      call(engine);
    }
    CliRun checkpoint = folder.cli("checkpoint");
    assertThat(checkpoint.exit()).isZero();
    assertThat(checkpoint.out()).startsWith("deliberate/ledger/");
    assertThat(checkpoint.err()).contains("has no timestamp").doesNotContain("secret-path");
    assertThat(folder.cli("checkpoint", "--timestamp", home.resolve("none")).exit()).isOne();
    CliRun export = folder.cli("export", "--out", home.resolve("pack"));
    assertThat(export.exit()).isZero();
    assertThat(export.err()).contains("has no timestamp");
  }

  private void call(Engine engine) {
    try (Run run = engine.api(getClass()).startRun("look it up")) {
      assertThat(run.call(ToolCall.of("look_up", "{}"), () -> "found")).isEqualTo("found");
    }
  }

  private void assertRefused(byte[] reply, String cause) {
    local.change = real -> reply;
    assertThatThrownBy(() -> authority.stamp(DATA))
        .hasMessageContainingAll("localhost gave no timestamp", cause)
        .hasMessageNotContaining("secret-path");
  }
}
