package deliberate.internal.event;

import static deliberate.internal.contract.TestFleet.BIG_REFUNDS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Answer;
import deliberate.internal.contract.FleetContract;
import deliberate.internal.contract.TestFleet.Replica;
import deliberate.internal.contract.WebhookReceiver;
import deliberate.internal.contract.WebhookReceiver.Post;
import deliberate.internal.json.Json;
import deliberate.internal.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

class WebhookContractTest extends FleetContract {
  private static final byte[] SECRET = "twenty-four bytes or more".getBytes(UTF_8);

  private static String config(WebhookReceiver receiver) {
    return BIG_REFUNDS
        + "approvals: {webhook: {url: '%s', secret: 'whsec_%s'}}\n"
            .formatted(receiver.url(), Base64.getEncoder().encodeToString(SECRET));
  }

  @Test
  void eachStepIsPostedSignedRedactedAndHarmlessInSlack() throws Exception {
    try (WebhookReceiver receiver = new WebhookReceiver(0)) {
      Replica app = fleet.start(config(receiver));
      String call = "{\"note\":\"<!channel> é & co\",\"password\":\"hunter2-hunter2\"}";
      app.approvals.answer(app.refund(call).approvalId(), Answer.approve("bob"));
      app.refund(call);
      app.refund(call);
      List<Object> types = new ArrayList<>();
      for (int i = 0; i < 5; i++) {
        if (i == 4) {
          fleet.advance(Duration.ofHours(25));
        }
        Post post = receiver.next();
        Map<String, Object> body = Json.parseObject(post.body());
        types.add(body.get("type"));
        assertThat(post.headers().getFirst("webhook-signature")).isEqualTo(signature(post));
        assertThat(post.body()).doesNotContain("hunter2");
        assertThat((String) body.get("text")).contains("&lt;!channel&gt; é &amp; co");
        assertThat(Json.asObject(body.get("data")))
            .containsEntry("conversation_id", "chat-1")
            .containsKey("principal");
      }
      assertThat(types)
          .map(type -> type.toString().replace("approval.", ""))
          .containsExactly("held", "approved", "executed", "held", "expired");
    }
  }

  @Test
  void eachEventHasALinkAndTheLabelsOfTheProcessThatHeldTheCall() throws Exception {
    try (WebhookReceiver receiver = new WebhookReceiver(0)) {
      String config =
          config(receiver).replace("{webhook", "{console_url: 'https://c.test/', webhook");
      String id = fleet.start(config + "labels: {service: shop}").refund("{}").approvalId();
      fleet.start(config + "labels: {service: desk}").approvals.answer(id, Answer.approve("bob"));

      for (int i = 0; i < 2; i++) {
        Map<String, Object> body = Json.parseObject(receiver.next().body());
        String link = "https://c.test/approvals/" + id;
        assertThat(body)
            .containsEntry("labels", Map.of("service", "shop"))
            .containsEntry("link", link);
        assertThat((String) body.get("text")).contains("Service: shop", link);
      }
    }
  }

  @Test
  void aFailedEventIsSentAgainUnderItsIdByWhicheverProcessIsUp() throws Exception {
    try (WebhookReceiver receiver = new WebhookReceiver(1)) {
      fleet.start(config(receiver)).refund("{}");
      Post failed = receiver.next();
      fleet.close();
      fleet.start(config(receiver));

      Post retried = receiver.next();

      assertThat(retried.body()).isEqualTo(failed.body());
      assertThat(retried.headers().get("webhook-id")).isEqualTo(failed.headers().get("webhook-id"));
      assertThat(fleet.warnings).anyMatch(line -> line.contains("503") && !line.contains("/hook"));
    }
  }

  @Test
  void anEndpointThatAsksForAPauseIsSentNothingUntilItIsOver() throws Exception {
    String date = RFC_1123_DATE_TIME.format(fleet.instant().plusSeconds(1_200).atZone(UTC));
    for (String retryAfter : List.of(date, "1200")) {
      try (WebhookReceiver receiver = new WebhookReceiver(1, 429, retryAfter)) {
        Replica app = fleet.start(config(receiver));
        app.call("refund", "{}", "ann", retryAfter);
        receiver.next();
        app.call("refund", "{}", "cy", retryAfter);
        fleet.close();
        assertThat(receiver.hasMore()).as("closing sends whatever is due").isFalse();

        fleet.advance(Duration.ofMinutes(10));
        fleet.start(config(receiver));
        assertThat(receiver.next().body()).as("another process").contains("For: cy");
        fleet.advance(Duration.ofMinutes(11));
        assertThat(receiver.next().body()).contains("For: ann");
        fleet.close();
      }
    }
  }

  @Test
  void anEventForAnEndpointThatIsGoneIsNotSentAgain() throws Exception {
    try (WebhookReceiver receiver = new WebhookReceiver(1, 410, null);
        Store store = fleet.openStore()) {
      fleet.start(config(receiver)).refund("{}");
      receiver.next();
      fleet.close();

      assertThat(store.list("outbox", 9)).isEmpty();
      assertThat(fleet.warnings).anyMatch(line -> line.contains("dropped") && line.contains("410"));
    }
  }

  private static String signature(Post post) throws Exception {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(SECRET, "HmacSHA256"));
    String signed =
        String.join(
            ".",
            post.headers().getFirst("webhook-id"),
            post.headers().getFirst("webhook-timestamp"),
            post.body());
    return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(signed.getBytes(UTF_8)));
  }
}
