package host.neighbours;

import deliberate.api.Deliberate;
import deliberate.api.PolicyDeniedException;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.harness.Shop;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;

/** Loads the API, a framework and a guarded class, and only then attaches. */
public final class LateHost {
  private LateHost() {}

  public static void main(String[] args) {
    Path jar = Path.of(System.getProperty("jar"));
    Assistants.Assistant builtEarly = Assistants.builder(args[0]).build();
    System.out.println(
        "before " + builtEarly.chat("hello") + " " + new Assistants.Tools().wipe("early"));
    Class<?> loadedEarly = PolicyDeniedException.class;
    say("no engine", () -> Deliberate.startRun("too early"));

    say("not on the class path", Deliberate::attach);
    say("no jar", () -> Deliberate.attach(Path.of("late.yaml"), Path.of("missing.jar")));
    say("bad config", () -> Deliberate.attach(Path.of("deliberate.yaml"), jar));
    say("first", () -> Deliberate.attach(Path.of("late.yaml"), jar));
    say("second", () -> Deliberate.attach(Path.of("late.yaml"), jar));

    try (Run run = Deliberate.startRun("by the API")) {
      run.call(ToolCall.of("wipe", Map.of()), () -> "ran");
    } catch (PolicyDeniedException e) {
      System.out.println("API refused " + loadedEarly.isInstance(e));
    }
    try {
      new Assistants.Tools().wipe("late");
    } catch (PolicyDeniedException e) {
      System.out.println("method refused " + loadedEarly.isInstance(e));
    }
    Shop.serve(args, (url, variant, message) -> builtEarly.chat(message));
  }

  private static void say(String step, Callable<?> action) {
    try {
      System.out.println(step + ": " + action.call());
    } catch (Exception e) {
      System.out.println(step + ": " + e);
    }
  }

  /** Uses the API as a library first. */
  public static final class TooLate {
    private TooLate() {}

    public static void main(String[] args) {
      Deliberate.startRun("as a library").close();
      say("attach", Deliberate::attach);
    }
  }
}
