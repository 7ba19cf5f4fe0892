package host.agentic;

import deliberate.internal.harness.Shop;
import dev.langchain4j.agentic.Agent;
import dev.langchain4j.agentic.declarative.ChatModelSupplier;
import dev.langchain4j.agentic.declarative.SequenceAgent;
import dev.langchain4j.agentic.declarative.ToolsSupplier;
import dev.langchain4j.agentic.scope.AgenticScope;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;

/** The agents that {@link WorkflowHost} puts together. A prompt names its model's script. */
public final class Agents {
  private Agents() {}

  public interface Clerk {
    @Agent(name = "clerk", outputKey = "answer")
    @UserMessage("{{request}}")
    String serve(@V("request") String request);
  }

  /** Its prompt is what the clerk wrote. */
  public interface Sender {
    @Agent(name = "sender", outputKey = "receipt")
    @UserMessage("{{answer}}")
    String send(@MemoryId Object conversation, @V("answer") String answer);
  }

  public interface Twin {
    @Agent(name = "twin", outputKey = "echo")
    @UserMessage("twin of {{request}}")
    String serve(@V("request") String request);
  }

  public interface Streamer {
    @Agent(name = "streamer", outputKey = "answer")
    @UserMessage("{{request}}")
    TokenStream serve(@V("request") String request);
  }

  public interface DeclaredClerk {
    @Agent(name = "clerk", outputKey = "answer")
    @UserMessage("{{request}}")
    String serve(@V("request") String request);

    @ChatModelSupplier
    static ChatModel model() {
      return WorkflowHost.model;
    }

    @ToolsSupplier
    static Object tools() {
      return new Office();
    }
  }

  public interface Declared {
    @SequenceAgent(outputKey = "answer", subAgents = DeclaredClerk.class)
    String serve(@V("request") String request);
  }

  public interface Remembering {
    @Agent
    String serve(@MemoryId String conversation, @V("request") String request);
  }

  public interface Streaming {
    @Agent
    TokenStream serve(@V("request") String request);
  }

  public static class Cashier {
    @Agent(description = "Refunds an order", outputKey = "receipt")
    public String refund(@V("order") String order, @V("amount") double amount) {
      return Shop.refund(order, amount);
    }
  }

  public static class Janitor {
    @Agent(description = "Wipes something", outputKey = "receipt", async = true)
    public String wipe(@V("target") String target) {
      return Shop.wipe(target);
    }
  }

  /** Declares no arguments, and reads the one that it needs from the workflow's state. */
  public static class Payer {
    @Agent(description = "Pays the address in `to`")
    public String pay(AgenticScope scope) {
      return Shop.ran("paid " + scope.readState("to"));
    }
  }

  public static class Arsonist {
    @Agent(description = "Fails")
    public String explode() {
      return Shop.explode();
    }
  }

  /** Calls a method that is listed under {@code methods:}. */
  public static class Bookkeeper {
    @Agent(name = "bookkeeper", outputKey = "answer", async = true)
    public String keep() {
      return post("cash");
    }

    public String post(String account) {
      return Shop.ran("posted " + account);
    }
  }
}
