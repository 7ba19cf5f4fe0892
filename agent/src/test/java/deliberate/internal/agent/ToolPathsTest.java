package deliberate.internal.agent;

import static deliberate.internal.agent.weave.HookPoint.backstop;
import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.observer;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.agent.weave.HookPoint;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class ToolPathsTest {
  private static final String RUNNER = Runner.class.getName();
  private static final String TOOL = Tool.class.getName();
  private static final HookPoint DISPATCHER = guard(RUNNER, "run", "(", "Hook");

  interface Tool {
    void call(String input);
  }

  /** A framework whose later release has gained a second way to run a tool. */
  public static class Runner {
    public void run(Tool tool) {
      invoke(tool);
    }

    public Runnable resume(Tool tool) {
      return () -> invoke(tool);
    }

    private void invoke(Tool tool) {
      tool.call("{}");
    }
  }

  @Test
  void aWayRoundTheDispatcherIsFoundThroughLambdasAndPrivateMethods() throws IOException {
    assertThat(paths(DISPATCHER).unguarded("Tool#call"))
        .singleElement()
        .asString()
        .startsWith(RUNNER + "#resume > ")
        .endsWith(RUNNER + "#invoke > " + TOOL + "#call");
  }

  @Test
  void aGuardOrABackstopCoversItAndAnObserverDoesNot() throws IOException {
    assertThat(paths(DISPATCHER, guard(RUNNER, "resume", "(", "Hook")).unguarded("Tool#call"))
        .isEmpty();
    assertThat(paths(backstop(TOOL, "call", "(Ljava/lang/String;)", "Hook")).unguarded("Tool#call"))
        .isEmpty();
    assertThat(paths(DISPATCHER, observer(RUNNER, "resume", "(", "Hook")).unguarded("Tool#call"))
        .hasSize(1);
  }

  @Test
  void aBackstopOnAnotherOverloadCoversNothing() throws IOException {
    assertThat(paths(backstop(TOOL, "call", "(I)", "Hook")).unguarded("Tool#call")).hasSize(2);
  }

  @Test
  void aReleaseThatRunsToolsInNoKnownWayFails() throws IOException {
    assertThat(paths(DISPATCHER).unguarded("Tool#execute"))
        .singleElement()
        .asString()
        .startsWith("No call matches");
  }

  private static ToolPaths paths(HookPoint... points) throws IOException {
    ToolPaths paths = new ToolPaths(List.of(points));
    try (InputStream in = Runner.class.getResourceAsStream("ToolPathsTest$Runner.class")) {
      paths.read(in.readAllBytes());
    }
    return paths;
  }
}
