package example.loops;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Deliberate;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.openai.OpenAiChatModel;
import java.util.Map;
import org.bsc.langgraph4j.CompileConfig;
import org.bsc.langgraph4j.GraphInput;
import org.bsc.langgraph4j.GraphStateException;
import org.bsc.langgraph4j.RunnableConfig;
import org.bsc.langgraph4j.agentexecutor.AgentExecutorEx;
import org.bsc.langgraph4j.checkpoint.MemorySaver;

/** A graph's call is held; once it is approved, the graph resumes from the checkpoint before it. */
public final class GraphResume {
  private GraphResume() {}

  public static void main(String[] args) throws GraphStateException {
    Map<String, String> env = System.getenv();
    var model =
        OpenAiChatModel.builder()
            .baseUrl(env.get("OPENAI_BASE_URL"))
            .apiKey(env.get("OPENAI_API_KEY"))
            .modelName(env.getOrDefault("OPENAI_MODEL", "gpt-4o-mini"))
            .build();
    // This graph gives each call a step of its own, so resuming repeats no call before it.
    var graph =
        AgentExecutorEx.builder()
            .chatModel(model)
            .toolsFromObject(new Refunds())
            .build()
            .compile(CompileConfig.builder().checkpointSaver(new MemorySaver()).build());
    var thread = RunnableConfig.builder().threadId("ticket-17").build();

    var state = graph.invoke(Map.of("messages", UserMessage.from(args[0])), thread);
    System.out.println(state.orElseThrow().finalResponse().orElse(""));

    for (Approval held : Deliberate.approvals().pending()) {
      if ("ticket-17".equals(held.request().conversation())) {
        // A person would do this, in the console or with the approvals command.
        Deliberate.approvals().answer(held.id(), Answer.approve("finance"));
        System.out.println("Approved " + held.id());

        var beforeTheCall =
            graph.getStateHistory(thread).stream()
                .filter(checkpoint -> held.request().tool().equals(checkpoint.next()))
                .findFirst()
                .orElseThrow();
        state = graph.invoke(GraphInput.resume(), beforeTheCall.config());
        System.out.println(state.orElseThrow().finalResponse().orElse(""));
      }
    }
  }
}
