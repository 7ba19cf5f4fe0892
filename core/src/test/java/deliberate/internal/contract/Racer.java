package deliberate.internal.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Answer;
import deliberate.api.CallRefusedException;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.link.EngineApi;
import deliberate.internal.notice.Notices;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * A process that takes orders on stdin and appends each call's effect to a file. It is also its
 * engine's clock, so it can stop dead wherever the engine asks the time, in a transaction or not.
 */
public final class Racer extends Clock {
  private static final int THREADS = 8;

  private final Thread main = Thread.currentThread();
  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
  private final FileOutputStream effects;
  private final Engine engine;
  private final EngineApi api;
  private int stepsLeft = -1;

  private Racer(Path config) throws IOException {
    effects = new FileOutputStream(config.resolveSibling("effects").toFile(), true);
    engine = new Engine(ConfigLoader.load(config), this, Notices.toStderr());
    engine.joinStore();
    api = engine.api(Racer.class);
  }

  public static void main(String[] args) throws Exception {
    Racer racer = new Racer(Path.of(args[0]));
    BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    System.out.println("done");
    for (String order; (order = orders.readLine()) != null; ) {
      racer.obey(order.split(" "));
      System.out.println("done");
    }
    racer.engine.close();
    racer.threads.shutdown();
  }

  private void obey(String[] order) throws Exception {
    switch (order[0]) {
      case "race" -> together(() -> race(order[1], order[2]));
      case "spend" -> together(this::spend);
      case "freeze" -> {
        stepsLeft = Integer.parseInt(order[1]);
        approveAndRun();
      }
      case "churn" -> {
        approveAndRun();
        System.out.println("churning");
        while (true) {
          approveAndRun();
        }
      }
      default -> throw new IllegalArgumentException(order[0]);
    }
  }

  private void together(Callable<Boolean> task) throws Exception {
    for (Future<Boolean> result : threads.invokeAll(Collections.nCopies(THREADS, task))) {
      result.get();
    }
  }

  /** Some repeat the call, and some resume it. */
  private boolean race(String id, String arguments) throws IOException {
    try (Run run = api.startRun("race")) {
      return ThreadLocalRandom.current().nextBoolean()
          ? run.call(ToolCall.of("refund", arguments), () -> effect(id))
          : api.approvals().resume(id, (approval, args) -> effect(id));
    } catch (CallRefusedException e) {
      if (e.refusal().approvalId() == null) {
        throw e;
      }
      return false;
    }
  }

  private boolean spend() throws IOException {
    try (Run run = api.startRun("spend")) {
      while (true) {
        run.call(ToolCall.of("send", "{}"), () -> effect("sent"));
      }
    } catch (CallRefusedException e) {
      if (!"cap".equals(e.refusal().rule())) {
        throw e;
      }
      return true;
    }
  }

  private void approveAndRun() throws IOException {
    ToolCall call = ToolCall.of("refund", "{\"n\":\"" + UUID.randomUUID() + "\"}");
    String id;
    try (Run run = api.startRun("hold")) {
      run.call(call, () -> effect("unapproved"));
      return;
    } catch (CallRefusedException held) {
      id = held.refusal().approvalId();
    }
    api.approvals().answer(id, Answer.approve("bob"));
    api.approvals().resume(id, (approval, args) -> effect(approval.id()));
  }

  private boolean effect(String name) throws IOException {
    step();
    effects.write((name + "\n").getBytes(UTF_8));
    step();
    return true;
  }

  private void step() {
    if (Thread.currentThread().equals(main) && stepsLeft >= 0 && stepsLeft-- == 0) {
      System.out.println("frozen");
      while (true) {
        LockSupport.park();
      }
    }
  }

  @Override
  public Instant instant() {
    step();
    return Instant.now();
  }

  @Override
  public long millis() {
    return System.currentTimeMillis();
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    return this;
  }
}
