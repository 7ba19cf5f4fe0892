package example.loops;

import deliberate.api.CallRefusedException;
import deliberate.api.Deliberate;

/** Guards a method in a JVM that was started with no {@code -javaagent}. */
public final class Attached {
  private Attached() {}

  public static void main(String[] args) {
    Deliberate.attach();

    Refunds refunds = new Refunds();
    refunds.refund("A-1", 90);
    try {
      refunds.refund("A-2", 900);
    } catch (CallRefusedException e) {
      System.out.println(e.getMessage());
    }
  }
}
