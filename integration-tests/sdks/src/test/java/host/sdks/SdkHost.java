package host.sdks;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.okhttp.AnthropicOkHttpClient;
import deliberate.internal.harness.Shop;
import java.util.Map;
import java.util.TreeMap;

/** The shop on each SDK. A variant's first word says which part of this host has the talk. */
public final class SdkHost {
  static final Map<String, Map<String, Object>> PARAMETERS =
      new TreeMap<>(
          Map.of(
              "refund",
                  Map.of("order", Map.of("type", "string"), "amount", Map.of("type", "number")),
              "wipe", Map.of("target", Map.of("type", "string")),
              "ping", Map.of(),
              "explode", Map.of()));

  private static AnthropicClient anthropic;

  private SdkHost() {}

  public static void main(String[] args) {
    Shop.serve(
        args,
        (url, variant, message) -> {
          String root = url.substring(0, url.length() - "/v1".length());
          if (variant.startsWith("converse")) {
            return ConverseLoop.chat(root, variant, message);
          }
          if (anthropic == null) {
            anthropic =
                AnthropicOkHttpClient.builder().baseUrl(root).apiKey("none").maxRetries(0).build();
          }
          return variant.startsWith("runner")
              ? RunnerShop.chat(anthropic, variant, message)
              : MessagesLoop.chat(anthropic, variant, message);
        });
  }
}
