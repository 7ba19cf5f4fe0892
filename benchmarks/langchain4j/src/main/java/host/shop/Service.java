package host.shop;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.memory.ChatMemoryAccess;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A busy support service, with its model in the process. Each request is a new conversation: the
 * model looks up a customer's orders, and refunds one that only that result named.
 *
 * <p>Takes the threads, the requests to warm up with, the requests to time, and the least and most
 * characters of a result. Prints the microseconds a request, the requests made, and the live
 * megabytes.
 */
public final class Service implements ChatModel {
  private static final String[] WORDS =
      ("the parcel was left with a neighbour and arrived late although tracking said delivered customer"
              + " asked about size colour warranty invoice gift wrap returned damaged box blue cotton shirt lamp")
          .split(" ", -1);

  private final List<String> results = new ArrayList<>();
  private final AtomicInteger refunds = new AtomicInteger();
  private final AtomicInteger requests = new AtomicInteger();
  private final String process = Long.toHexString(System.nanoTime());
  private final Assistant assistant =
      AiServices.builder(Assistant.class)
          .chatModel(this)
          .chatMemoryProvider(id -> MessageWindowChatMemory.withMaxMessages(20))
          .tools(this)
          .build();

  public interface Assistant extends ChatMemoryAccess {
    String chat(@MemoryId String conversation, @dev.langchain4j.service.UserMessage String message);
  }

  private Service(int least, int most) {
    Random random = new Random(1);
    for (int i = 0; i < 64; i++) {
      StringJoiner orders = new StringJoiner(",");
      for (int size = least + (most - least) * i / 63; orders.length() < size - 200; ) {
        String note =
            String.join(
                " ", random.ints(14, 0, WORDS.length).mapToObj(word -> WORDS[word]).toList());
        orders.add(
            "{\"id\":\"ORD-%08d\",\"total\":%d.%02d,\"sku\":\"%x\",\"note\":\"%s\"}"
                .formatted(
                    random.nextInt(100_000_000),
                    random.nextInt(500),
                    random.nextInt(100),
                    random.nextLong(),
                    note));
      }
      results.add(orders.toString());
    }
  }

  @Tool("Lists a customer's orders")
  public String lookup(@P("customer") String customer) {
    return "{\"card\":\"4111 1111 1111 1111\",\"orders\":["
        + results.get(Math.floorMod(customer.hashCode(), results.size()))
        + "],\"latest\":\""
        + latestOrder(customer)
        + "\"}";
  }

  @Tool("Refunds an order")
  public String refund(@P("order") String order, @P("amount") double amount) {
    refunds.incrementAndGet();
    return "refunded " + amount + " on " + order;
  }

  private static String latestOrder(String customer) {
    return "ORD-%08x".formatted(customer.hashCode());
  }

  @Override
  public ChatResponse doChat(ChatRequest request) {
    List<ChatMessage> messages = request.messages();
    String asked = ((UserMessage) messages.get(0)).singleText();
    String customer = asked.substring(asked.lastIndexOf(' ') + 1);
    AiMessage answer;
    if (!(messages.get(messages.size() - 1) instanceof ToolExecutionResultMessage result)) {
      answer = call("lookup", "{\"customer\":\"" + customer + "\"}");
    } else if (result.toolName().equals("lookup")) {
      answer = call("refund", "{\"order\":\"" + latestOrder(customer) + "\",\"amount\":25}");
    } else {
      answer = AiMessage.from(result.text());
    }
    return ChatResponse.builder().aiMessage(answer).build();
  }

  private static AiMessage call(String tool, String arguments) {
    return AiMessage.from(
        ToolExecutionRequest.builder().id("call_" + tool).name(tool).arguments(arguments).build());
  }

  private void serve(int threads, int count) {
    AtomicInteger left = new AtomicInteger(count);
    Runnable worker =
        () -> {
          while (left.getAndDecrement() > 0) {
            String conversation = process + "-" + requests.incrementAndGet();
            String answer =
                assistant.chat(conversation, "Refund 25 on the latest order of C-" + conversation);
            assistant.evictChatMemory(conversation);
            if (!answer.startsWith("refunded")) {
              throw new IllegalStateException(answer);
            }
          }
        };
    Stream.generate(() -> CompletableFuture.runAsync(worker, task -> new Thread(task).start()))
        .limit(threads)
        .toList()
        .forEach(CompletableFuture::join);
  }

  public static void main(String[] args) {
    int[] given = Arrays.stream(args).mapToInt(Integer::parseInt).toArray();
    Service service = new Service(given[3], given[4]);
    service.serve(given[0], given[1]);
    long began = System.nanoTime();
    service.serve(given[0], given[2]);
    double micros = (System.nanoTime() - began) / 1e3 / given[2];
    System.gc();
    long live = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    System.out.println(micros + " " + service.refunds + " " + live / 1e6);
  }
}
