package deliberate.decision;

import deliberate.internal.provider.JudgePrompt;
import deliberate.internal.provider.ModelAnswer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;

/**
 * A Spring AI chat model as a judge. The prompt states the answer's form; options, timeouts and
 * retries are the model's own.
 */
public final class SpringAiProvider {
  private SpringAiProvider() {}

  public static DecisionProvider of(String name, ChatModel model) {
    return new ModelJudge(name, prompt -> ask(model, prompt), null);
  }

  private static ModelAnswer ask(ChatModel model, JudgePrompt prompt) {
    List<Message> messages =
        List.of(new SystemMessage(prompt.system()), new UserMessage(prompt.user()));
    ChatResponse response = model.call(new Prompt(messages));
    Usage usage = response.getMetadata().getUsage();
    return JudgePrompt.read(answer(response), usage.getPromptTokens(), usage.getCompletionTokens());
  }

  /**
   * Before Spring AI 2.1, a model's thoughts are generations of their own, ahead of its answer.
   * Claude's bear a signature; Gemini's bear no mark.
   */
  private static @Nullable String answer(ChatResponse response) {
    String last = null;
    for (Generation generation : response.getResults()) {
      AssistantMessage said = generation.getOutput();
      String text = said.getText();
      if (text != null && !text.isBlank() && !said.getMetadata().containsKey("signature")) {
        last = text;
      }
    }
    return last;
  }
}
