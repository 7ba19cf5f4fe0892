package deliberate.internal.cli.proxy;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.ToolResult;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonMembers;
import deliberate.internal.mask.Masker;
import deliberate.internal.mcp.McpCalls;
import deliberate.internal.mcp.McpCalls.Handling;
import deliberate.internal.mcp.McpTools;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes a server's messages that carry a tool's result through the gate. Each method returns what
 * the client gets in place of the message, or null to pass it on.
 */
final class CallAnswers {
  private static final int MAX_TASKS = 1_000;
  private static final String UNREADABLE =
      "more than 64 MiB, or JSON that cannot be read in only one way";
  private static final String NO_CALL =
      "The tool did run, but its result is withheld, since Deliberate no longer knows the call that it answers";

  private final AdapterServices services;
  private final McpCalls calls;

  /** The calls that started tasks. A task's result can be fetched many times. */
  private final Map<String, AdmittedCall> tasks = new LinkedHashMap<>(16, 0.75f, true);

  CallAnswers(AdapterServices services, McpCalls calls) {
    this.services = services;
    this.calls = calls;
  }

  /** The answer to a {@code tools/call}. */
  @Nullable String toCall(Handling.Run run, String id, JsonMembers message) {
    Map<String, @Nullable Object> result = result(message);
    String task = result == null ? null : McpTools.startedTask(result);
    if (result != null && "input_required".equals(result.get("resultType"))) {
      calls.awaitInput(run, result);
      return null;
    }
    if (result == null || task == null) {
      return answer(run.admitted(), id, message, result);
    }
    run.admitted().endWithoutResult(McpTools.read(result).outcome());
    if (run.admitted().needsResult()) {
      remember(task, run.admitted());
    }
    return inTask(message, "result");
  }

  /** The answer to a {@code tasks/result}, which is that of the task's call. */
  @Nullable String toTask(String task, String id, JsonMembers message) {
    AdmittedCall call = find(task);
    return call == null ? toOther(id, message) : answer(call, id, message, result(message));
  }

  /**
   * Any other message. It may tell of a task, or hold a result whose call was cancelled or answered
   * already, as when a stream is resumed.
   */
  @Nullable String toOther(@Nullable String id, JsonMembers message) {
    if (!services.gate().guardsResults() && !followsTasks()) {
      return null;
    }
    if (services.gate().guardsResults()) {
      if (message.text().stripLeading().matches("(?s)[{\\[].*") && isAmbiguous(message)) {
        return JsonRpc.failure(String.valueOf(id), "An answer is withheld: it has " + UNREADABLE);
      }
      JsonMembers result = message.inside("result");
      if (result.has("content") || result.has("structuredContent")) {
        return JsonRpc.result(String.valueOf(id), McpTools.write(ToolResult.failure(NO_CALL)));
      }
    }
    return inTask(message, message.has("method") ? "params" : "result");
  }

  /** Since the 2026-07-28 revision, a task's state holds its result or error. */
  private @Nullable String inTask(JsonMembers message, String key) {
    JsonMembers state = message.inside(key);
    if (!(state.value("taskId") instanceof String task)
        || !(state.has("result") || state.has("error"))) {
      return null;
    }
    AdmittedCall call = find(task);
    if (call == null && !services.gate().guardsResults()) {
      return null;
    }
    String part = state.has("result") ? "result" : "error";
    Map<String, @Nullable Object> result = result(state);
    ToolResult replacement =
        call == null ? ToolResult.failure(NO_CALL) : call.replacementFor(read(state, result));
    if (replacement == null) {
      return null;
    }
    String masked = masked(state, result, replacement);
    Object whole =
        part.equals("result")
            ? McpTools.write(replacement)
            : Map.of("code", JsonRpc.INTERNAL_ERROR, "message", replacement.text());
    return message.with(key, masked != null ? masked : state.with(part, Json.write(whole)));
  }

  private static @Nullable String answer(
      AdmittedCall call,
      String id,
      JsonMembers message,
      @Nullable Map<String, @Nullable Object> result) {
    ToolResult replacement = call.replacementFor(read(message, result));
    if (replacement == null) {
      return null;
    }
    String masked = masked(message, result, replacement);
    return masked != null ? masked : JsonRpc.result(id, McpTools.write(replacement));
  }

  /** The holder of a result or an error, with only that changed; null if it is not just masked. */
  private static @Nullable String masked(
      JsonMembers holder, @Nullable Map<String, @Nullable Object> result, ToolResult replacement) {
    Masker masker = replacement.masker();
    if (masker == null) {
      return null;
    }
    return result != null
        ? holder.with("result", Json.write(McpTools.write(replacement, result)))
        : holder.with("error", masker.text(Objects.requireNonNull(holder.raw("error"))));
  }

  private static ToolResult read(
      JsonMembers holder, @Nullable Map<String, @Nullable Object> result) {
    ToolResult read;
    if (result != null) {
      read = McpTools.read(result);
    } else if (holder.inside("error").value("message") instanceof String error) {
      List<String> whole = List.of(Objects.requireNonNull(holder.raw("error")));
      read = new ToolResult(Outcome.failure(error), whole, null, error, null);
    } else {
      Outcome unknown = Outcome.unknown("The server's answer could not be read");
      return new ToolResult(unknown, List.of(holder.text()), UNREADABLE);
    }
    return isAmbiguous(holder) ? new ToolResult(read.outcome(), read.texts(), UNREADABLE) : read;
  }

  /** A client might take the part that we did not read. */
  private static boolean isAmbiguous(JsonMembers message) {
    return message.fault() != null
        || new HashSet<>(message.keys()).size() < message.keys().size()
        || (message.value("error") != null && message.has("result"));
  }

  private static @Nullable Map<String, @Nullable Object> result(JsonMembers holder) {
    return Json.asObject(holder.largeValue("result"));
  }

  private synchronized void remember(String task, AdmittedCall call) {
    tasks.put(task, call);
    if (tasks.size() > MAX_TASKS) {
      tasks.remove(tasks.keySet().iterator().next());
    }
  }

  private synchronized @Nullable AdmittedCall find(String task) {
    return tasks.get(task);
  }

  private synchronized boolean followsTasks() {
    return !tasks.isEmpty();
  }
}
