package host.neighbours;

import deliberate.api.Deliberate;
import deliberate.api.Registration;
import deliberate.api.Rule;
import deliberate.internal.harness.Shop;
import java.nio.file.Path;

/** Hosts that begin to enforce long after their classes have loaded. */
public final class LateRules {
  private static final Rule NO_WIPES =
      Rule.deny("no-wipes", "Nothing is wiped", call -> call.tool().equals("wipe"));

  private LateRules() {}

  /**
   * Has a rule during the conversations of the variant {@code ruled}, and one assistant for all.
   */
  public static void main(String[] args) {
    Assistants.Assistant assistant = Assistants.builder(args[0]).build();
    Shop.serve(
        args,
        (url, variant, message) -> {
          try (Registration unused =
              variant.equals("ruled") ? Deliberate.addRule(NO_WIPES) : null) {
            return assistant.chat(message);
          }
        });
  }

  /** Takes the steps that its arguments name. */
  public static final class Steps {
    private Steps() {}

    public static void main(String[] steps) throws Exception {
      for (String step : steps) {
        System.err.println("STEP " + step);
        try {
          switch (step) {
            case "wipe" -> Class.forName("Generated").getMethod("wipe").invoke(null);
            case "wipeOther" -> new Assistants.Tools().wipe("other");
            case "rule" -> Deliberate.addRule(NO_WIPES);
            case "attach" ->
                Deliberate.attach(Path.of("deliberate.yaml"), Path.of(System.getProperty("jar")));
            default -> System.in.read();
          }
        } catch (RuntimeException | ReflectiveOperationException | LinkageError e) {
          System.out.println(step + " failed: " + (e.getCause() == null ? e : e.getCause()));
        }
      }
    }
  }
}
