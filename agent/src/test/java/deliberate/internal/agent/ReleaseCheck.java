package deliberate.internal.agent;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.SupportedVersions;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** What {@code scripts/soak versions} asks of the agent's tables. */
public final class ReleaseCheck {
  private static final String REFLECTION =
      "(java.lang.reflect.Method#invoke|kotlin.reflect.\\S+#call(Suspend)?(By)?)$";
  private static final String FUNCTION =
      "(java.util.function.(Function#apply|BiFunction#apply|Supplier#get)|kotlin.jvm.functions.Function\\d#invoke)$";
  private static final String EXECUTOR = "> \\S+ToolExecutor#execute";

  /** The calls by which each framework runs a tool, as {@link ToolPaths#unguarded} takes them. */
  static final Map<String, List<String>> TOOL_CALLS =
      Map.ofEntries(
          Map.entry("anthropic-java", List.of("BetaRunnableTool\\S*#\\S+ > " + FUNCTION)),
          // The application runs every tool.
          Map.entry("bedrock-converse", List.of()),
          Map.entry(
              "embabel", List.of("> \\S+api.tool.Tool#call", "\\.tool\\.\\S+ > " + REFLECTION)),
          Map.entry("google-adk", List.of("> \\S+Tool#run", "\\.tools\\.\\S+ > " + REFLECTION)),
          Map.entry("google-genai", List.of("> " + REFLECTION)),
          Map.entry(
              "koog", List.of("> \\S+Tool(Base)?#execute$", "\\.tools\\.\\S+ > " + REFLECTION)),
          Map.entry("langchain4j", List.of(EXECUTOR, "\\.tool\\.\\S+ > " + REFLECTION)),
          Map.entry("langchain4j-agentic", List.of("Invoker\\S* > " + REFLECTION)),
          Map.entry("langgraph4j", List.of(EXECUTOR)),
          Map.entry("mcp-sdk", List.of("> \\S+AsyncToolSpecification#call")),
          Map.entry("openai-java", List.of("services.beta.agents.AgentSession\\S+ > " + FUNCTION)),
          Map.entry("quarkus-langchain4j", List.of(EXECUTOR, "> \\S+ToolInvoker#invoke")),
          Map.entry(
              "spring-ai",
              List.of("> \\S+ToolCallback#call", "\\.tool\\.method\\.\\S+ > " + REFLECTION)));

  private ReleaseCheck() {}

  /**
   * {@code range FRAMEWORK} prints its artifact and its oldest release. {@code check FRAMEWORK
   * VERSION CLASS_PATH} prints each unguarded path to a tool, and fails if there is one.
   */
  public static void main(String[] args) throws IOException {
    SupportedVersions versions =
        Frameworks.ALL.stream()
            .filter(framework -> framework.name().equals(args[1]))
            .map(Framework::versions)
            .findFirst()
            .orElseThrow();
    if (args[0].equals("range")) {
      System.out.println(versions.artifact() + " " + versions.oldest());
      return;
    }
    List<String> faults = faults(args[1], versions.artifact(), args[2], args[3]);
    faults.forEach(fault -> System.out.println("UNGUARDED " + fault));
    System.exit(faults.isEmpty() ? 0 : 1);
  }

  private static List<String> faults(String name, String artifact, String version, String classPath)
      throws IOException {
    String[] id = artifact.split(":", -1);
    if (!classPath.contains("/" + id[1] + "-" + version + ".jar")) {
      return List.of(artifact + " " + version + " is not on the class path");
    }
    // One framework's tools may be guarded by another's hooks, as Quarkus's are by LangChain4j's.
    ToolPaths paths =
        new ToolPaths(Frameworks.ALL.stream().flatMap(one -> one.hookPoints().stream()).toList());
    for (String jar : classPath.split(File.pathSeparator, -1)) {
      if (jar.endsWith(".jar") && jar.contains("/" + id[0].replace('.', '/') + "/")) {
        read(jar, paths);
      }
    }
    List<String> faults = new ArrayList<>();
    TOOL_CALLS.get(name).forEach(call -> faults.addAll(paths.unguarded(call)));
    return faults;
  }

  private static void read(String jar, ToolPaths paths) throws IOException {
    try (ZipFile zip = new ZipFile(jar)) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        // The SDKs' generated data classes are most of their jars, and run nothing.
        String name = entry.getName();
        if (name.endsWith(".class") && !name.matches("com/(openai|anthropic)/models/.*")) {
          paths.read(zip.getInputStream(entry).readAllBytes());
        }
      }
    }
  }
}
