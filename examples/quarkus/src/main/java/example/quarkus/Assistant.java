package example.quarkus;

import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import io.quarkiverse.langchain4j.RegisterAiService;
import io.smallrye.mutiny.Multi;
import jakarta.enterprise.context.ApplicationScoped;

/** The same assistant, in each way that Quarkus can answer. */
@ApplicationScoped
@RegisterAiService(tools = ShopTools.class)
public interface Assistant {
  String chat(@MemoryId String conversation, @UserMessage String message);

  Multi<String> multi(@MemoryId String conversation, @UserMessage String message);

  TokenStream tokens(@MemoryId String conversation, @UserMessage String message);
}
