package host.neighbours;

import com.fasterxml.jackson.databind.ObjectMapper;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.loading.ClassReloadingStrategy;
import net.bytebuddy.matcher.ElementMatchers;
import org.objectweb.asm.ClassReader;
import org.yaml.snakeyaml.Yaml;

/** Uses older versions of the agent's libraries, and rewrites the class that is hooked. */
public final class OwnLibraries {
  public static final class Trace {
    private Trace() {}

    @Advice.OnMethodEnter
    public static void enter() {
      System.out.println("TRACED");
    }
  }

  private OwnLibraries() {}

  public static void main(String[] args) throws Exception {
    System.out.println("jackson " + new ObjectMapper().version());
    System.out.println("yaml " + new Yaml().load("a: 1") + " " + jar(Yaml.class));
    System.out.println("asm " + jar(ClassReader.class));
    System.out.println("buddy " + jar(ByteBuddy.class));
    ByteBuddyAgent.install();
    Class<?> hooked = Class.forName("dev.langchain4j.service.tool.ToolService");
    new ByteBuddy()
        .redefine(hooked)
        .visit(Advice.to(Trace.class).on(ElementMatchers.named("executeWithErrorHandling")))
        .make()
        .load(hooked.getClassLoader(), ClassReloadingStrategy.fromInstalledAgent());
    Assistants.main(args);
  }

  private static String jar(Class<?> type) {
    String path = type.getProtectionDomain().getCodeSource().getLocation().getPath();
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
