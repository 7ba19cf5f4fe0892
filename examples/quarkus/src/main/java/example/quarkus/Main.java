package example.quarkus;

import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/** Takes pairs of arguments: {@code blocking}, {@code multi} or {@code tokens}, and a message. */
@QuarkusMain
public class Main implements QuarkusApplication {
  private final Assistant assistant;

  @Inject
  Main(Assistant assistant) {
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
      default -> throw new IllegalArgumentException(way + " is not blocking, multi or tokens");
    };
  }
}
