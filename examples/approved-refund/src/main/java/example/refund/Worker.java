package example.refund;

import deliberate.api.Approval;
import deliberate.api.Deliberate;
import deliberate.api.Principal;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs each refund once a person has approved it, and tells the customer. Run any number. */
public final class Worker {
  private static final Shop SHOP = new Shop();

  private Worker() {}

  public static void main(String[] args) throws InterruptedException {
    Deliberate.approvals().onApproved("refund", Worker::refund);
    System.out.println("Waiting for approved refunds");
    Thread.currentThread().join();
  }

  private static String refund(Approval approval, Map<String, @Nullable Object> arguments) {
    Number amount = (Number) Objects.requireNonNull(arguments.get("amount"));
    String result = SHOP.refund(String.valueOf(arguments.get("order")), amount.doubleValue());
    Principal customer = approval.request().principal();
    if (customer != null && customer.id() != null) {
      SHOP.tell(customer.id(), result);
    }
    return result;
  }
}
