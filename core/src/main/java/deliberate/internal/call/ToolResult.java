package deliberate.internal.call;

import deliberate.api.Outcome;
import deliberate.internal.mask.Masker;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What came back from a tool, as the gate's steps see it. An error is a result too.
 *
 * @param outcome what the record is told
 * @param texts all that the caller can read in it
 * @param unread names a part that is missing from {@code texts}, such as an open stream
 * @param data what conditions read as {@code result}, if that is not all of the text
 * @param masker set in a replacement that only masks, so that a format can keep the original's form
 */
public record ToolResult(
    Outcome outcome,
    List<String> texts,
    @Nullable String unread,
    @Nullable String data,
    @Nullable Masker masker) {
  private static final int MAX_CAUSES = 20;

  public ToolResult(Outcome outcome, List<String> texts, @Nullable String unread) {
    this(outcome, texts, unread, null, null);
  }

  /** A result whose summary is all of its text. */
  public static ToolResult of(Outcome outcome) {
    String text = outcome.summary();
    return new ToolResult(outcome, text == null ? List.of() : List.of(text), null);
  }

  public static ToolResult success(@Nullable String text) {
    return of(Outcome.success(text));
  }

  public static ToolResult failure(@Nullable String text) {
    return of(Outcome.failure(text));
  }

  /** A failure that names the exception behind the JDK's wrappers. */
  public static ToolResult failure(Throwable thrown) {
    boolean wrapper =
        thrown instanceof CompletionException
            || thrown instanceof ExecutionException
            || thrown instanceof InvocationTargetException;
    if (wrapper && thrown.getCause() != null) {
      return failure(thrown.getCause());
    }
    Stream<Throwable> chain = Stream.iterate(thrown, Objects::nonNull, Throwable::getCause);
    List<String> texts = chain.limit(MAX_CAUSES).map(Throwable::toString).toList();
    return new ToolResult(Outcome.failure(texts.get(0)), texts, null);
  }

  /** For a tool that gave its caller nothing to read. */
  public static ToolResult unknown(String why) {
    return new ToolResult(Outcome.unknown(why), List.of(), null);
  }

  public ToolResult maskedBy(Masker masker) {
    List<String> masked = texts.stream().map(masker::text).toList();
    return new ToolResult(new Outcome(outcome.status(), null, null), masked, null, null, masker);
  }

  /** The text that conditions read. */
  public String main() {
    return data == null ? text() : data;
  }

  public boolean isError() {
    return outcome.status() != Outcome.Status.SUCCESS;
  }

  /** What the caller is given, if this result takes the place of another. */
  public String text() {
    return String.join("\n", texts);
  }
}
