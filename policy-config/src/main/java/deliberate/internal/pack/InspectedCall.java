package deliberate.internal.pack;

import deliberate.internal.origin.ConversationTexts;
import deliberate.internal.tool.McpFacts;
import deliberate.internal.tool.Parameters;
import deliberate.internal.tool.ToolTraits;
import deliberate.internal.tool.ToolsConfig;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One call under inspection. The packs that judge it share one reading; not thread-safe. */
public abstract class InspectedCall {
  private final String tool;
  private final ToolTraits traits;
  private final ToolsConfig tools;
  private final Map<List<String>, ClassifiedArguments> byWrappers = new HashMap<>(2);

  protected InspectedCall(String tool, ToolTraits traits, ToolsConfig tools) {
    this.tools = tools;
    this.tool = tool;
    this.traits = traits;
  }

  /** A call with no conversation, to a tool of which the config says nothing. */
  public static InspectedCall of(String tool, Map<String, @Nullable Object> arguments) {
    return new InspectedCall(tool, ToolTraits.DEFAULT, new ToolsConfig(List.of())) {
      @Override
      protected Map<String, @Nullable Object> arguments() {
        return arguments;
      }

      @Override
      protected PackFinding trace(Function<ConversationTexts, PackFinding> search) {
        return search.apply(new ConversationTexts());
      }
    };
  }

  /** Throws if they cannot be read, which denies the call. */
  protected abstract Map<String, @Nullable Object> arguments();

  /** Runs a search over what the user and the tools have said in the call's conversation. */
  protected abstract PackFinding trace(Function<ConversationTexts, PackFinding> search);

  /** A pack may use these freely: the policy keeps untrusted hints from loosening its verdict. */
  protected McpFacts mcp() {
    return McpFacts.NONE;
  }

  /** For each value that was restored into the arguments, the placeholder that stood for it. */
  protected Map<String, String> placeholders() {
    return Map.of();
  }

  String tool() {
    return tool;
  }

  /** What the config says of every tool. */
  ToolsConfig tools() {
    return tools;
  }

  /** The parameters that the tool declares to its framework. */
  protected Parameters declared() {
    return Parameters.UNKNOWN;
  }

  /** Whether an earlier call of the conversation made the file at this absolute path. */
  protected boolean madeEarlier(String path) {
    return false;
  }

  ToolTraits traits() {
    return traits;
  }

  ClassifiedArguments reading(List<String> wrappers) {
    ClassifiedArguments reading = byWrappers.get(wrappers);
    if (reading == null) {
      ToolPurpose purpose =
          new ToolPurpose(tool, traits, mcp(), traits.parameters().or(declared()), arguments());
      reading = new ClassifiedArguments(purpose, arguments(), wrappers);
      byWrappers.put(wrappers, reading);
    }
    return reading;
  }
}
