package example.quarkus;

import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/** Takes pairs of arguments: a way of asking, such as {@code blocking}, and a message. */
@QuarkusMain
public class Main implements QuarkusApplication {
  private final Assistant assistant;
  private final OwnLoop loop;

  @Inject
  Main(Assistant assistant, OwnLoop loop) {
    this.loop = loop;
    this.assistant = assistant;
  }

  @Override
  public int run(String... args) {
    for (int i = 0; i + 1 < args.length; i += 2) {
      System.out.println("BEGIN " + args[i + 1]);
      try {
        System.out.println("ANSWER " + ask(args[i], "chat-" + i / 2, args[i + 1]));
      } catch (RuntimeException e) {
        System.out.println("ERROR " + e);
      }
    }
    return 0;
  }

  private String ask(String way, String conversation, String message) {
    return switch (way) {
      case "blocking" -> assistant.chat(conversation, message);
      case "multi" ->
          String.join(
              "", assistant.multi(conversation, message).collect().asList().await().indefinitely());
      case "tokens" -> {
        CompletableFuture<String> answer = new CompletableFuture<>();
        assistant
            .tokens(conversation, message)
            .onPartialResponse(part -> {})
            .onCompleteResponse(response -> answer.complete(response.aiMessage().text()))
            .onError(answer::completeExceptionally)
            .start();
        yield answer.join();
      }
      case "executor" -> loop.withExecutor(message);
      case "by-hand" -> loop.byHand(message);
      default ->
          throw new IllegalArgumentException(
              way + " is not blocking, multi, tokens, executor or by-hand");
    };
  }
}
