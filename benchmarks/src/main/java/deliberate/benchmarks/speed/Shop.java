package deliberate.benchmarks.speed;

import deliberate.api.Deliberate;
import deliberate.api.Run;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** The application whose method is guarded or traced. It takes what to time and a number. */
public final class Shop {
  private static final String NOTE = "The parcel came late and one of the two cups was broken. ";

  public String refund(String order, long amount, String note) {
    return "refunded";
  }

  public static void main(String[] args) throws Exception {
    Shop shop = new Shop();
    int number = Integer.parseInt(args[1]);
    String note = NOTE.repeat(args[0].equals("call") ? number : 1);
    Timing.Call refund = call -> shop.refund("A-1042", 1 + call % 100, note);
    System.out.println(
        switch (args[0]) {
          case "call" -> Timing.of(Timing.WARM_SECONDS, refund).line();
          case "run" -> Timing.of(Timing.WARM_SECONDS, call -> inRun(refund, call)).line();

          case "floor" -> floor(number).line();
          default -> String.valueOf(callsASecond(refund, number));
        });
  }

  private static void inRun(Timing.Call refund, int call) throws Exception {
    try (Run unused = Deliberate.startRun("Refund my order")) {
      refund.make(call);
    }
  }

  private static Timing floor(int size) throws Exception {
    byte[] line = new byte[size];
    try (OutputStream intents = new FileOutputStream("floor-intents");
        OutputStream records = new FileOutputStream("floor-records")) {
      return Timing.of(
          1,
          call -> {
            intents.write(line);
            records.write(line);
          });
    }
  }

  /** The rate after ten seconds: calls that wait for a disk take that long to be compiled. */
  private static double callsASecond(Timing.Call refund, int threads) throws Exception {
    long from = System.nanoTime() + 10_000_000_000L;
    Callable<Integer> caller =
        () -> {
          int counted = 0;
          for (long since = -1; since < 2_000_000_000; since = System.nanoTime() - from) {
            counted += since >= 0 ? 1 : 0;
            refund.make(counted);
          }
          return counted;
        };
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      double calls = 0;
      for (Future<Integer> counted : pool.invokeAll(Collections.nCopies(threads, caller))) {
        calls += counted.get();
      }
      return calls / 2;
    } finally {
      pool.shutdown();
    }
  }
}
