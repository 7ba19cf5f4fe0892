package deliberate.internal.agent.loop;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.json.Json;
import deliberate.internal.run.CallScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The calls in one answer, gathered from its pieces. Each is announced, and handed on clean. Make
 * it on the thread that asks the model.
 */
public final class AnswerCalls {
  private final AdapterServices services;
  private final String source;
  private final Thread asker;
  private final Map<String, Chosen> calls = new LinkedHashMap<>();
  private final Map<String, String> announced = new HashMap<>();
  private final Set<String> unfinished = new HashSet<>();
  private CallScope scope;
  private boolean dispatched;

  /** {@code source} names the way in, for the record. */
  public AnswerCalls(AdapterServices services, String source, CallScope scope) {
    this(services, source, scope, Thread.currentThread());
  }

  /** For a hook that runs on another thread than the one that asked. */
  public AnswerCalls(AdapterServices services, String source, CallScope scope, Thread asker) {
    this.services = services;
    this.source = source;
    this.scope = scope;
    this.asker = asker;
  }

  /** Says that a hooked dispatcher will take these calls, and so record them. */
  public void leaveToDispatcher() {
    dispatched = true;
  }

  public void setModel(@Nullable String model) {
    scope = scope.withModel(model);
  }

  /** Announces a call that has come whole. If its arguments were stripped, hand those on. */
  public void announce(String tool, @Nullable String id, SentArguments sent) {
    if (id != null) {
      announced.put(id, tool);
    }
    try {
      if (dispatched && sent.deliberation() == null) {
        services.announcements().asked(tool, id, scope);
      } else {
        services.announcements().chosen(Call.of(source, tool, id, sent), scope, asker);
      }
    } catch (RuntimeException fault) {
      services.notices().warnOnce(source, "a model's call could not be recorded: " + fault);
    }
  }

  /** The call at this place in a part of the answer, such as a choice, that is still coming. */
  public Chosen call(String part, String place) {
    unfinished.add(part);
    return calls.computeIfAbsent(part + "/" + place, key -> new Chosen());
  }

  /** Whether this part has a call, and has not been finished. */
  public boolean isOpen(String part) {
    return unfinished.contains(part);
  }

  public void finish(String part) {
    unfinished.remove(part);
  }

  /** Whether every call that has begun has ended. */
  public boolean isWhole() {
    return unfinished.isEmpty();
  }

  /** Whether the pieces read since the last announcement must wait for the next. */
  public boolean mayChange() {
    return services.capture().asks() && !calls.isEmpty();
  }

  /** Announces the calls gathered so far, and says whether that changed the pieces holding them. */
  public boolean announceGathered() {
    boolean changed = false;
    for (Chosen call : calls.values()) {
      if (call.tool != null) {
        SentArguments sent = services.capture().read(call.arguments());
        if (sent.stripped()) {
          call.rewrite(sent);
          changed = true;
        }
        announce(call.tool, call.id, sent);
      }
    }
    calls.clear();
    return changed;
  }

  void warnUnreadable(String cause) {
    String effect = "a model's answer could not be read, so its calls are not reconciled: ";
    services.notices().warnOnce(source + " answer", source + ": " + effect + cause);
  }

  CallScope scope() {
    return scope;
  }

  Map<String, String> toolsByCall() {
    Map<String, String> tools = new HashMap<>(announced);
    for (Chosen call : calls.values()) {
      if (call.id != null && call.tool != null) {
        tools.put(call.id, call.tool);
      }
    }
    return tools;
  }

  /** One call, and every place where its arguments stand. */
  public static final class Chosen {
    private record Place(Map<String, @Nullable Object> holder, String key) {
      @Nullable Object value() {
        return holder.get(key);
      }
    }

    private final List<Place> fragments = new ArrayList<>();
    private final List<Place> wholes = new ArrayList<>();
    private @Nullable Place object;
    private @Nullable String id;
    private @Nullable String tool;

    /** As in the SDKs, the first piece to give an id or a name settles it. */
    public Chosen named(@Nullable String givenId, @Nullable String givenTool) {
      id = id == null ? givenId : id;
      tool = tool == null ? givenTool : tool;
      return this;
    }

    /** A piece of the arguments' JSON text. */
    public void fragment(Map<String, @Nullable Object> holder, String key) {
      if (holder.get(key) instanceof String) {
        fragments.add(new Place(holder, key));
      }
    }

    /** All of that text, which outranks its fragments. */
    public void whole(Map<String, @Nullable Object> holder, String key) {
      if (holder.get(key) instanceof String text && !text.isEmpty()) {
        wholes.add(new Place(holder, key));
      }
    }

    /** The arguments as a JSON value, which counts only if no text follows. */
    public void value(Map<String, @Nullable Object> holder, String key) {
      object = new Place(holder, key);
    }

    private String arguments() {
      if (object != null && fragments.isEmpty()) {
        return Json.write(object.value());
      }
      StringBuilder text = new StringBuilder();
      for (Place place : wholes.isEmpty() ? fragments : List.of(wholes.get(wholes.size() - 1))) {
        text.append(place.value());
      }
      return text.toString();
    }

    private void rewrite(SentArguments clean) {
      if (object != null && fragments.isEmpty()) {
        object.holder().put(object.key(), clean.recorded());
      }
      String text = clean.json();
      wholes.forEach(place -> place.holder().put(place.key(), text));
      for (int i = 0; i < fragments.size(); i++) {
        Place place = fragments.get(i);
        place.holder().put(place.key(), i == fragments.size() - 1 ? text : "");
      }
    }
  }
}
