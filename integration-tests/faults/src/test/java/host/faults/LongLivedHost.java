package host.faults;

import com.sun.management.UnixOperatingSystemMXBean;
import deliberate.api.Decision;
import deliberate.api.Deliberate;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import java.lang.management.ManagementFactory;
import java.util.Map;

/** Makes calls or abandons conversations, and prints its heap and open files after each quarter. */
public final class LongLivedHost {
  private LongLivedHost() {}

  public static void main(String[] args) {
    int count = Integer.parseInt(args[1]);
    for (int i = 1; i <= count; i++) {
      if (args[0].equals("calls")) {
        lookUp("order-" + i);
      } else {
        abandon("conversation-" + i);
      }
      if (i % (count / 4) == 0) {
        System.gc();
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        System.out.println(i + " " + heap + " " + system.getOpenFileDescriptorCount());
      }
    }
  }

  public static String lookUp(String id) {
    return "found " + id;
  }

  /** The run is never ended, and keeps a deliberation that no call follows. */
  private static void abandon(String id) {
    Run run = Deliberate.startRun("help with " + id).conversation(id);
    run.call(ToolCall.of("search", Map.of("id", id)), () -> "found");
    run.recordDeliberation(Decision.of("refund", "It arrived broken").withTool("refund"));
  }
}
