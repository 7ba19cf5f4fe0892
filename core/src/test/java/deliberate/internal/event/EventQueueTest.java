package deliberate.internal.event;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.config.ApprovalsConfig;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.contract.TestFleet;
import deliberate.internal.contract.WebhookReceiver;
import deliberate.internal.event.EventOutput.Event;
import deliberate.internal.notice.Notices;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.redaction.Redactor;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventQueueTest {
  private final List<String> said = new CopyOnWriteArrayList<>();
  private final RedactedWarnings warnings =
      new RedactedWarnings(
          new Notices(said::add), new Redactor(ConfigLoader.parse("", Path.of(".")).redact()));

  @Test
  void aSinkThatHangsKeepsNoCallerWaitingAndEachEventIsWrittenOrCounted() throws Exception {
    CountDownLatch hanging = new CountDownLatch(1);
    List<String> written = new CopyOnWriteArrayList<>();
    Notices stuck =
        new Notices(
            line -> {
              try {
                hanging.await();
              } catch (InterruptedException e) {
                throw new AssertionError(e);
              }
              written.add(line.strip());
            });
    EventQueue queue = new EventQueue(new EventOutput.Stderr(stuck), warnings, Duration.ZERO);
    String padding = " ".repeat((int) EventQueue.MAX_CHARS / 100 - 200);
    for (int i = 0; i < 300; i++) {
      queue.add(new Event("id", i + padding));
    }
    assertThat(queue.dropped()).isEqualTo(200);
    TestFleet.await(() -> said.stream().anyMatch(line -> line.contains("does not keep up")));

    hanging.countDown();
    queue.beginClosing();
    queue.close(System.nanoTime() + TimeUnit.MINUTES.toNanos(1));

    assertThat(written).isEqualTo(IntStream.range(0, 100).mapToObj(String::valueOf).toList());
    assertThat(said).last().asString().endsWith("200 event(s) for stderr were dropped");
  }

  @Test
  void anEventThatIsDeclinedSixTimesIsDroppedAndTheNextIsSent() throws Exception {
    try (WebhookReceiver receiver = new WebhookReceiver(6, 500, null)) {
      var webhook = new ApprovalsConfig.Webhook(URI.create(receiver.url()), null);
      var output = new EventOutput.Posts(new Webhook(webhook, "key"), Clock.systemUTC());
      EventQueue queue = new EventQueue(output, warnings, Duration.ofMillis(1));
      queue.add(new Event("first", "1"));
      queue.add(new Event("second", "2"));

      StringBuilder bodies = new StringBuilder();
      for (int i = 0; i < 7; i++) {
        bodies.append(receiver.next().body());
      }
      queue.close(System.nanoTime() + TimeUnit.MINUTES.toNanos(1));

      assertThat(bodies).hasToString("1111112");
      assertThat(queue.dropped()).isOne();
      assertThat(said)
          .anyMatch(line -> line.contains("500"))
          .noneMatch(line -> line.contains("/hook"));
    }
  }
}
