package deliberate.internal.adapter;

import deliberate.api.Outcome;
import deliberate.internal.call.Call;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.json.Json;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.run.CallScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one request shows a model, in any framework. A model hook feeds it the messages in order.
 */
public final class ModelRequest {
  private record Chosen(@Nullable String id, @Nullable String tool, @Nullable Object arguments) {}

  private record Result(Chosen call, Outcome outcome) {}

  private final String source;
  private final List<ConversationEvent> events = new ArrayList<>();

  /** The calls that no result has answered yet, oldest first. */
  private final List<Chosen> open = new ArrayList<>();

  /** The results that the model has not yet replied to. */
  private final List<Result> fresh = new ArrayList<>();

  private @Nullable String task;

  /** {@code source} names the way in, for the record of a call that went round the gate. */
  public ModelRequest(String source) {
    this.source = source;
  }

  public void user(String text) {
    system(text);
    task = text.isEmpty() ? task : text;
  }

  /** The application's own instructions. */
  public void system(String text) {
    if (!text.isEmpty()) {
      events.add(new ConversationEvent.Told(text));
    }
  }

  /** An earlier answer of the model's. Its calls follow. */
  public void answer() {
    fresh.clear();
  }

  /** {@code arguments} is JSON text, or a map of JSON values. */
  public void call(@Nullable String id, @Nullable String tool, @Nullable Object arguments) {
    open.add(new Chosen(id, tool, arguments));
  }

  /** Give the id or the tool, or both, as far as the format has them. */
  public void result(@Nullable String id, @Nullable String tool, String text, boolean isError) {
    Chosen call = takeCall(id, tool);
    events.add(new ConversationEvent.Returned(Objects.requireNonNullElse(call.tool(), ""), text));
    fresh.add(new Result(call, isError ? Outcome.failure(text) : Outcome.success(text)));
  }

  /**
   * Reconciles the new results with what the gate saw, and returns the scope with its task.
   *
   * @param remember whether rules may need its texts: it offers tools, and no other hook tells them
   * @throws deliberate.internal.gate.CoverageException if the request must not be sent
   */
  public CallScope tell(AdapterServices services, CallScope asking, boolean remember) {
    CallScope scope = asking.withTask(task);
    for (Result result : fresh) {
      Chosen call = result.call();
      String tool = Objects.requireNonNullElse(call.tool(), "");
      SentArguments sent = read(services.capture(), call.arguments());
      services
          .announcements()
          .answered(Call.of(source, tool, call.id(), sent), result.outcome(), scope);
    }
    if (remember) {
      events.forEach(event -> services.memory().remember(scope, event));
    }
    services.announcements().requireCoverage(scope);
    return scope;
  }

  private Chosen takeCall(@Nullable String id, @Nullable String tool) {
    for (int at = 0; at < open.size(); at++) {
      Chosen call = open.get(at);
      if (id == null ? Objects.equals(tool, call.tool()) : id.equals(call.id())) {
        return open.remove(at);
      }
    }
    return new Chosen(id, tool, null);
  }

  private static SentArguments read(Capture capture, @Nullable Object arguments) {
    Map<String, @Nullable Object> values = Json.asObject(arguments);
    return values != null
        ? capture.read(values)
        : capture.read(arguments instanceof String text ? text : null);
  }
}
