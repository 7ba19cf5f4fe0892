package deliberate.internal.cli.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.internal.timestamp.TimestampAuthority;
import deliberate.internal.timestamp.TimestampReply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimestampTest {
  private static final byte[] DATA = "a checkpoint\n".getBytes(UTF_8);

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

  private void assertRefused(byte[] reply, String cause) {
    local.change = real -> reply;
    assertThatThrownBy(() -> authority.stamp(DATA))
        .hasMessageContainingAll("localhost gave no timestamp", cause)
        .hasMessageNotContaining("secret-path");
  }
}
