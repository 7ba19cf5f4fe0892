package example.policy;

import static org.junit.jupiter.api.Assertions.assertEquals;

import deliberate.api.Answer;
import deliberate.evidence.DecisionRecord;
import deliberate.testkit.DeliberateExtension;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RefundPolicyTest {
  @RegisterExtension
  final DeliberateExtension deliberate = DeliberateExtension.ofFile(Path.of("deliberate.yaml"));

  @Test
  void aLargeRefundRunsOnceSomeoneApprovesIt() {
    String id = deliberate.simulate("refund", Map.of("amount", 900)).assertHeld("big-refund");
    deliberate.approvals().answer(id, Answer.approve("finance"));
    deliberate.simulate("refund", Map.of("amount", 900)).assertRan();
  }

  @Test
  void smallRefundsStopAtTheDailyLimit() {
    deliberate.simulate("refund", Map.of("amount", 400)).assertRan();
    deliberate.simulate("refund", Map.of("amount", 400)).assertRan();
    deliberate.simulate("refund", Map.of("amount", 400)).assertDenied("daily-refunds");
    deliberate.advance(Duration.ofHours(25));
    deliberate.simulate("refund", Map.of("amount", 400)).assertRan();
  }

  @Test
  void aRefusalIsOnTheRecord() {
    deliberate.simulate("refund", Map.of("amount", 5000));
    assertEquals(
        List.of("daily-refunds"), deliberate.forks().stream().map(DecisionRecord::rule).toList());
  }
}
