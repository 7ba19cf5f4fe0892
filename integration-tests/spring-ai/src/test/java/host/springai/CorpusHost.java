package host.springai;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.Corpus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.DefaultToolDefinition;

/** Has the recorded conversations again, through a chat client with memory. */
@SuppressWarnings("removal") // chat memory is the one kind that every release has
public final class CorpusHost {
  private CorpusHost() {}

  public static void main(String[] args) throws Exception {
    Corpus.serve(args, CorpusHost::play);
  }

  private static void play(String url, Corpus.Recording recording) {
    List<ToolCallback> tools = new ArrayList<>();
    for (JsonNode tool : recording.tools) {
      String name = tool.at("/function/name").asText();
      var definition =
          new DefaultToolDefinition(
              name,
              tool.at("/function/description").asText(),
              tool.at("/function/parameters").toString());
      tools.add(new ShopTools.Own(definition, input -> recording.play(name)));
    }
    ChatMemory memory = MessageWindowChatMemory.builder().maxMessages(1_000).build();
    for (String message : recording.userMessages) {
      ShopHost.client(url)
          .prompt(
              new Prompt(
                  List.of(new SystemMessage(recording.system), new UserMessage(message)),
                  Release.CURRENT.options(tools, Map.of("X-Script", recording.id), false)))
          .advisors(MessageChatMemoryAdvisor.builder(memory).build())
          .advisors(advisors -> advisors.param(ChatMemory.CONVERSATION_ID, recording.id))
          .call()
          .content();
    }
  }
}
