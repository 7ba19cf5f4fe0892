package host.faults;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.CallRefusedException;
import deliberate.api.Deliberate;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.api.Verdict;
import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/** Calls tools on several threads. Takes its name, each thread's number of calls, and a flag. */
public final class BusyHost {
  /** Has a folder named for each approval that any process has given. */
  private static final File APPROVED = new File("approved");

  private BusyHost() {}

  public static void main(String[] args) throws IOException {
    Till till = new Till();
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, fault) -> {
          fault.printStackTrace();
          Runtime.getRuntime().halt(3);
        });
    repeat(args, "pay", till::pay);
    repeat(args, "wire", till::wire);
    for (String lane : List.of("left", "right")) {
      repeat(
          args,
          lane,
          id -> {
            try (Run run = Deliberate.startRun("serve " + id)) {
              run.call(ToolCall.of("ship", Map.of("id", id)), () -> till.effect(id));
              till.pay(id + "-fee");
            }
          });
    }
    if (Boolean.parseBoolean(args[2])) {
      repeat(args, "approved", id -> approveAndResume(till));
    }
  }

  /** Before its own approval it tries the last one again, as an application that retries would. */
  private static void approveAndResume(Till till) {
    String[] earlier = APPROVED.list();
    if (earlier != null && earlier.length > 0) {
      resume(Collections.max(List.of(earlier)), till);
    }
    ToolCall call = ToolCall.of("refund", Map.of("id", "refund-" + UUID.randomUUID()));
    Approval held =
        Deliberate.approvals().hold(call, new Verdict.Hold("review", "Large", null), List.of());
    Deliberate.approvals().answer(held.id(), Answer.approve("reviewer"));
    new File(APPROVED, held.id()).mkdirs();
    resume(held.id(), till);
    System.out.println("resumed");
  }

  private static void resume(String id, Till till) {
    try {
      Deliberate.approvals().resume(id, (approval, args) -> till.effect((String) args.get("id")));
    } catch (CallRefusedException usedAlready) {
      System.out.println("refused");
    }
  }

  private static void repeat(String[] args, String lane, Consumer<String> work) {
    new Thread(
            () -> {
              for (int i = 0; i < Integer.parseInt(args[1]); i++) {
                work.accept(args[0] + "-" + lane + "-" + i);
                if (i == 0) {
                  System.out.println("working");
                }
              }
            })
        .start();
  }
}
