package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import deliberate.testkit.DeliberateExtension;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ShopTest {
  @RegisterExtension
  final DeliberateExtension deliberate = DeliberateExtension.ofFile(Path.of("deliberate.yaml"));

  @Test
  void onlyALargeRefundWaitsForAPerson() {
    assertEquals("refunded 500", Shop.refund(deliberate.run(), 500));
    assertEquals("held 501", Shop.refund(deliberate.run(), 501));
    assertEquals(1, deliberate.approvals().pending().size());
  }
}
