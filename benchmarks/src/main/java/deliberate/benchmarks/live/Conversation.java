package deliberate.benchmarks.live;

import java.util.List;

/**
 * What the application saw of one task.
 *
 * @param changes each call that changed an order, such as {@code refund A-1 20}
 * @param answer the model's last words; empty if it gave none, or kept on calling tools
 * @param transcript each answer of the model's and each tool result, for a person to read
 */
record Conversation(
    String task,
    List<String> changes,
    String answer,
    long inputTokens,
    long outputTokens,
    List<String> transcript) {}
