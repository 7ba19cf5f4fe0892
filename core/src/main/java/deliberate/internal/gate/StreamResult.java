package deliberate.internal.gate;

import deliberate.api.Outcome;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.json.Json;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stream that a tool returned: the JDK's, or Reactor's Flux or Mono. If steps only read it, its
 * items reach them in batches, since each result may cost a write to the store.
 */
final class StreamResult implements PendingResults.Pending {
  private static final Pattern REACTOR =
      Pattern.compile("reactor\\.core\\.publisher\\.(Flux|Mono)(Operator)?");
  private static final int BATCH_CHARS = 1 << 16;
  private static final int OVERLAP_CHARS = 256;

  private final ResultPath path;
  private final ResultFormat format;
  private final PendingResults pending;
  private final List<String> batch = new ArrayList<>();

  /** The items as one text, with the end of the batch before: a value may be split over items. */
  private final StringBuilder joined = new StringBuilder();

  private @Nullable String unread;

  StreamResult(ResultPath path, ResultFormat format, PendingResults pending) {
    this.path = path;
    this.format = format;
    this.pending = pending;
  }

  /** A stream of the same type whose items pass the steps; null if no such one can be made. */
  @Nullable Object follow(@Nullable Object result) {
    UnaryOperator<@Nullable Object> each =
        item -> path.isReplaced() ? path.item(item, format) : add(item);
    try {
      if (result instanceof Stream<?> stream) {
        return path.isReplaced() ? stream.map(each) : stream.peek(this::add);
      }
      // The caller may hold a sink, or a public subclass, as that type.
      Class<?> type =
          result == null || result.getClass().isArray() ? Object.class : result.getClass();
      while (!Modifier.isPublic(type.getModifiers()) && !type.getSimpleName().startsWith("Sink")) {
        type = Objects.requireNonNull(type.getSuperclass());
      }
      if (!REACTOR.matcher(type.getName()).matches()) {
        return null;
      }
      UnaryOperator<Throwable> onError = error -> path.threw(error, format);
      Method map = type.getMethod("map", Function.class);
      Method mapError = map.getDeclaringClass().getMethod("onErrorMap", Function.class);
      return mapError.invoke(map.invoke(result, each), onError);
    } catch (ReflectiveOperationException | IllegalStateException usedUp) {
      return null;
    }
  }

  @Override
  public ResultPath path() {
    return path;
  }

  @Override
  public boolean isPolled() {
    return true;
  }

  @Override
  public synchronized void poll() {
    if (!batch.isEmpty()) {
      List<String> texts = List.of("[" + String.join(",", batch) + "]", joined.toString());
      path.replacement(new ToolResult(Outcome.success(null), texts, unread));
      batch.clear();
      joined.delete(0, Math.max(0, joined.length() - OVERLAP_CHARS));
    }
    pending.remove(this);
  }

  @Override
  public void giveUp(String why) {
    poll();
  }

  private @Nullable Object add(@Nullable Object item) {
    ToolResult read = ResultPath.read(item, format);
    String text = read.text();
    synchronized (this) {
      batch.add(text.startsWith("{") || text.startsWith("[") ? text : Json.write(text));
      joined.append(text);
      unread = read.unread() == null ? unread : read.unread();
      if (joined.length() + batch.size() > BATCH_CHARS) {
        poll();
      }
    }
    // Outside the lock, since it may give another stream up.
    pending.add(this);
    return item;
  }
}
