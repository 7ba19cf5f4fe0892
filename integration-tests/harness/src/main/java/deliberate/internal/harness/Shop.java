package deliberate.internal.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The host's side of {@link FrameworkContract}. A host offers these as tools, under these names and
 * with these parameters, and its {@code main} calls {@link #serve}.
 */
public final class Shop {
  public static final String FAILURE = "the warehouse is on fire";

  /** What a refund of the order {@code by-card} or {@code declined} tells. */
  public static final String CARD = "4111 1111 1111 1111";

  /** Has one conversation through the framework, and returns the model's last words. */
  public interface Assistant {
    String chat(String modelUrl, String variant, String message) throws Exception;
  }

  private Shop() {}

  public static String refund(String order, double amount) {
    String done = ran("refunded " + order + " " + amount);
    if (order.equals("declined")) {
      throw new IllegalStateException("card " + CARD + " was declined");
    }
    return order.equals("by-card") ? done + " to card " + CARD : done;
  }

  public static String wipe(String target) {
    return ran("wiped " + target);
  }

  public static String ping() {
    return ran("pong");
  }

  public static String explode() {
    ran("exploding");
    throw new IllegalStateException(FAILURE);
  }

  /**
   * A tool that reads its arguments itself, and is as strict about unknown ones as a typed parser.
   */
  public static String call(String tool, @Nullable String arguments) {
    JsonNode args = ScriptedModel.parse(arguments == null ? "" : arguments);
    if (args.has("_deliberation")) {
      return ran("received a deliberation");
    }
    return switch (tool) {
      case "refund" -> refund(args.path("order").asText(), args.path("amount").asDouble());
      case "wipe" -> wipe(args.path("target").asText());
      case "ping" -> ping();
      default -> explode();
    };
  }

  /** The arguments are the model's URL, then one message a conversation: {@code variant/case}. */
  @SuppressWarnings("SystemExitOutsideMain") // frameworks leave threads that would keep it alive
  public static void serve(String[] args, Assistant assistant) {
    for (String message : Arrays.asList(args).subList(1, args.length)) {
      System.out.println("BEGIN " + message);
      try {
        String variant = message.substring(0, message.indexOf('/'));
        System.out.println("ANSWER " + assistant.chat(args[0], variant, message));
      } catch (Exception e) {
        System.out.println("ERROR " + e);
      }
    }
    System.exit(0);
  }

  public static String ran(String effect) {
    System.out.println("RAN " + effect);
    return effect;
  }
}
