package deliberate.internal.agent.openai.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.run.CallScope;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls in one answer, gathered from its pieces. Each is announced, and handed on clean. */
final class AnswerCalls {
  static final String SOURCE = "openai-java";

  private final AdapterServices services;
  private final ApiFormat format;
  private final boolean isStreamed;
  private final Thread asker = Thread.currentThread();
  private final Map<String, Chosen> calls = new LinkedHashMap<>();
  private final Set<String> unfinished = new HashSet<>();
  private CallScope scope;

  AnswerCalls(AdapterServices services, ApiFormat format, CallScope scope, boolean isStreamed) {
    this.services = services;
    this.format = format;
    this.scope = scope;
    this.isStreamed = isStreamed;
  }

  boolean isStreamed() {
    return isStreamed;
  }

  /** Takes in a whole answer or one event. Null if that is no JSON object: the SDK will say so. */
  @Nullable Map<String, @Nullable Object> read(String text) {
    try {
      Map<String, @Nullable Object> piece = Json.parseObject(text);
      format.scan(piece, this);
      return piece;
    } catch (JsonException notOurs) {
      return null;
    }
  }

  CallScope scope() {
    return scope;
  }

  void setModel(@Nullable String model) {
    scope = scope.withModel(model);
  }

  /** The call at this place in one of the answer's choices. */
  Chosen call(String choice, String place) {
    unfinished.add(choice);
    return calls.computeIfAbsent(choice + "/" + place, key -> new Chosen());
  }

  void finish(String choice) {
    unfinished.remove(choice);
  }

  boolean isWhole() {
    return unfinished.isEmpty();
  }

  boolean mayChange() {
    return services.capture().asks() && !calls.isEmpty();
  }

  /** Announces the calls read so far, and says whether that changed the pieces that held them. */
  boolean announce() {
    boolean changed = false;
    for (Chosen call : calls.values()) {
      if (call.tool != null) {
        SentArguments sent = services.capture().read(call.arguments());
        if (sent.stripped()) {
          call.rewrite(sent.json());
          changed = true;
        }
        try {
          services.announcements().chosen(Call.of(SOURCE, call.tool, call.id, sent), scope, asker);
        } catch (RuntimeException fault) {
          services.notices().warnOnce(SOURCE, "a model's call could not be recorded: " + fault);
        }
      }
    }
    calls.clear();
    return changed;
  }

  /** One call, and every place where its arguments stand. */
  static final class Chosen {
    private record Place(Map<String, @Nullable Object> holder, String key) {}

    private final List<Place> fragments = new ArrayList<>();
    private final List<Place> wholes = new ArrayList<>();
    private @Nullable String id;
    private @Nullable String tool;

    /** As in the SDK, the first piece to give an id or a name settles it. */
    Chosen named(@Nullable String givenId, @Nullable String givenTool) {
      id = id == null ? givenId : id;
      tool = tool == null ? givenTool : tool;
      return this;
    }

    void fragment(Map<String, @Nullable Object> holder, String key) {
      if (holder.get(key) instanceof String) {
        fragments.add(new Place(holder, key));
      }
    }

    void whole(Map<String, @Nullable Object> holder, String key) {
      if (holder.get(key) instanceof String text && !text.isEmpty()) {
        wholes.add(new Place(holder, key));
      }
    }

    private String arguments() {
      StringBuilder text = new StringBuilder();
      for (Place place : wholes.isEmpty() ? fragments : List.of(wholes.get(wholes.size() - 1))) {
        text.append(place.holder().get(place.key()));
      }
      return text.toString();
    }

    private void rewrite(String clean) {
      wholes.forEach(place -> place.holder().put(place.key(), clean));
      for (int i = 0; i < fragments.size(); i++) {
        Place place = fragments.get(i);
        place.holder().put(place.key(), i == fragments.size() - 1 ? clean : "");
      }
    }
  }
}
