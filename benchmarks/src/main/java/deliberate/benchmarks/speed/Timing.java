package deliberate.benchmarks.speed;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * One thread's calls, each timed by itself, in microseconds.
 *
 * @param bytes allocated by that thread, for each call
 * @param calls how many were made, those that warmed it up included
 */
record Timing(double median, double p99, double mean, double bytes, double calls) {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  interface Call {
    void make(int number) throws Exception;
  }

  /** The JIT compiler needs about this long for a call through an agent. */
  static final int WARM_SECONDS = 4;

  private static final int TIMED_SECONDS = 3;

  /** Warms up, then gives the best of a few seconds: a virtual machine's speed comes and goes. */
  static Timing of(int warmSeconds, Call call) throws Exception {
    int[] nanos = new int[2_000_000];
    double calls = 0;
    for (int i = 0; i < warmSeconds; i++) {
      calls += second(call, nanos).calls();
    }
    List<Timing> seconds = new ArrayList<>();
    for (int i = 0; i < TIMED_SECONDS; i++) {
      seconds.add(second(call, nanos));
      calls += seconds.get(i).calls();
    }
    Timing best = Collections.min(seconds, Comparator.comparingDouble(Timing::median));
    return new Timing(best.median(), best.p99(), best.mean(), best.bytes(), calls);
  }

  static long allocated() {
    return THREADS.getCurrentThreadAllocatedBytes();
  }

  private static Timing second(Call call, int[] nanos) throws Exception {
    long bytes = allocated();
    long began = System.nanoTime();
    long now = began;
    int count = 0;
    while (now - began < 1_000_000_000 && count < nanos.length) {
      call.make(count);
      long before = now;
      now = System.nanoTime();
      nanos[count++] = (int) Math.min(now - before, Integer.MAX_VALUE);
    }
    bytes = allocated() - bytes;
    Arrays.sort(nanos, 0, count);
    return new Timing(
        nanos[count / 2] / 1e3,
        nanos[count * 99 / 100] / 1e3,
        (now - began) / 1e3 / count,
        (double) bytes / count,
        count);
  }

  String line() {
    return median + " " + p99 + " " + mean + " " + bytes + " " + calls;
  }

  static Timing parse(String line) {
    double[] v = Arrays.stream(line.strip().split(" ")).mapToDouble(Double::parseDouble).toArray();
    return new Timing(v[0], v[1], v[2], v[3], v[4]);
  }
}
