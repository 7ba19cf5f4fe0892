package deliberate.decision;

import deliberate.decision.DecisionProvider.Proposal;
import deliberate.internal.provider.JudgePrompt;
import deliberate.internal.provider.ModelJudge;
import deliberate.internal.provider.ProviderCost;
import java.util.List;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;

/**
 * A Spring AI chat model as a judge. The prompt states the answer's form; options, timeouts and
 * retries are the model's own.
 */
public final class SpringAiProvider {
  private SpringAiProvider() {}

  public static DecisionProvider of(String name, ChatModel model) {
    return new ModelJudge(name, prompt -> ask(model, prompt));
  }

  private static Proposal ask(ChatModel model, JudgePrompt prompt) {
    ChatResponse response =
        model.call(
            new org.springframework.ai.chat.prompt.Prompt(
                List.of(new SystemMessage(prompt.system()), new UserMessage(prompt.user()))));
    Generation answer = response.getResult();
    Usage usage = response.getMetadata().getUsage();
    return JudgePrompt.read(
        answer == null ? null : answer.getOutput().getText(),
        ProviderCost.tokens(usage.getPromptTokens(), usage.getCompletionTokens()));
  }
}
