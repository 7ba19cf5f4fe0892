package deliberate.internal.agent.adk.hook;

import static deliberate.internal.agent.genai.hook.GeminiContents.text;

import com.google.adk.agents.Instruction;
import com.google.adk.agents.InvocationContext;
import com.google.adk.agents.LlmAgent;
import com.google.adk.events.Event;
import com.google.genai.types.Content;
import com.google.genai.types.FunctionResponse;
import deliberate.internal.agent.genai.hook.GeminiContents;
import deliberate.internal.call.ToolResult;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.run.CallScope;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells the rules who wrote what. It reads the session, where each event has its author: in a
 * request, ADK passes off other agents' words and results as the user's.
 */
final class SessionTexts {
  private static final String USER = "user";

  /** How ADK begins its copy of another agent's event. */
  private static final String FROM_OTHER_AGENT = "For context:";

  private SessionTexts() {}

  /** The user's latest words. A message that only confirms a call has none. */
  static String task(InvocationContext context) {
    String task = text(context.userContent().orElse(null));
    List<Event> events = events(context);
    for (int at = events.size() - 1; at >= 0 && task.isEmpty(); at--) {
      task = USER.equals(events.get(at).author()) ? words(events.get(at)) : "";
    }
    return task;
  }

  /** {@code shown} are the messages of the agent's next request. */
  static void remember(
      ConversationMemory memory, CallScope scope, InvocationContext context, List<Content> shown) {
    if (context.agent() instanceof LlmAgent agent) {
      rememberTemplate(memory, scope, agent.instruction());
    }
    if (context.agent().rootAgent() instanceof LlmAgent root) {
      rememberTemplate(memory, scope, root.globalInstruction());
    }
    Set<String> written = new HashSet<>(List.of(""));
    for (Event event : events(context)) {
      String words = words(event);
      written.add(words);
      if (!words.isEmpty() && USER.equals(event.author())) {
        memory.told(scope, words);
      } else if (!words.isEmpty() && !context.agent().name().equals(event.author())) {
        memory.returned(scope, event.author(), words);
      }
      for (FunctionResponse response : event.functionResponses()) {
        ToolResult result = GeminiContents.result(response.response().orElse(Map.of()));
        memory.returned(scope, response.name().orElse(null), result.text());
      }
    }
    // A callback or a tool may add documents to the request, which are in no event.
    for (Content message : shown) {
      String words = text(message);
      if (!GeminiContents.isFromModel(message)
          && !words.startsWith(FROM_OTHER_AGENT)
          && !written.contains(words)) {
        memory.told(scope.withRetrieval(true), words);
      }
    }
  }

  /** Only the template is the application's own. Any agent or tool can write the state in it. */
  private static void rememberTemplate(
      ConversationMemory memory, CallScope scope, Instruction instruction) {
    if (instruction instanceof Instruction.Static template && !template.instruction().isEmpty()) {
      memory.told(scope, template.instruction());
    }
  }

  private static String words(Event event) {
    return text(event.content().orElse(null));
  }

  /** Parallel agents append to the list under its monitor. */
  private static List<Event> events(InvocationContext context) {
    List<Event> events = context.session().events();
    synchronized (events) {
      return List.copyOf(events);
    }
  }
}
