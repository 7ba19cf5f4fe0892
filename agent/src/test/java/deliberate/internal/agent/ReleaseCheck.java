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
  private static final String FUNCTION = "java.util.function.(Function#apply|Supplier#get)";
  private static final String EXECUTOR = "> \\S+ToolExecutor#execute";

  /** The calls by which each framework runs a tool, as {@link ToolPaths#unguarded} takes them. */
  static final Map<String, List<String>> TOOL_CALLS =
      Map.ofEntries(
          row("anthropic-java", "helpers.Beta(RunnableTool|ToolRunner)#\\S+ > " + FUNCTION),
          // The application runs every tool.
          row("bedrock-converse"),
          row("embabel", "> \\S+api.tool.Tool#call", "\\.tool\\.\\S+ > " + REFLECTION),
          row("google-adk", "> \\S+Tool#run", "\\.tools\\.\\S+ > " + REFLECTION),
          // A stream calls its converter by reflection too.
          row("google-genai", "^com.google.genai.(?!ResponseStream)[^.]+ > " + REFLECTION),
          row("koog", "> \\S+tools.Tool(Base)?#execute", "\\.tools\\.\\S+ > " + REFLECTION),
          // A compensating action undoes a call. The application names it, and no model can call
          // it.
          row("langchain4j", EXECUTOR, "\\.tool\\.(?!\\S+Compensating)\\S+ > " + REFLECTION),
          row("langchain4j-agentic", "Invoker\\S* > " + REFLECTION),
          row("langgraph4j", EXECUTOR),
          row(
              "mcp-sdk",
              "> \\S+(AsyncToolSpecification#call|McpFeature#handle) & (BiFunction#apply|McpFeature#handle)$"),
          row("openai-java", "services.beta.agents.AgentSession\\S+ > " + FUNCTION),
          row("quarkus-langchain4j", EXECUTOR, "> \\S+ToolInvoker#invoke"),
          row("spring-ai", "> \\S+ToolCallback#call", "\\.tool\\.method\\.\\S+ > " + REFLECTION));

  private ReleaseCheck() {}

  private static Map.Entry<String, List<String>> row(String framework, String... calls) {
    return Map.entry(framework, List.of(calls));
  }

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
    // Before its agent sessions, OpenAI's SDK ran no tools.
    if (name.equals("openai-java") && !paths.hasClassIn("com.openai.services.beta.agents.")) {
      return faults;
    }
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
