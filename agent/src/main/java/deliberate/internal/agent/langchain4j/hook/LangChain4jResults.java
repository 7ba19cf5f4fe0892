package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.call.JavaResults;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.mask.Masker;
import deliberate.internal.value.JavaCopier;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.service.tool.ToolExecutionResult;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The result of an executor or dispatcher. */
enum LangChain4jResults implements ResultFormat {
  FORMAT,

  /** For {@code ToolExecutor.execute}, whose text has no mark for an error. */
  TEXT;

  @Override
  public ToolResult read(@Nullable Object result) throws ReflectiveOperationException {
    if (!(result instanceof ToolExecutionResult done)) {
      return JavaResults.SUMMARY.read(result);
    }
    String text = text(done);
    return done.isError() ? ToolResult.failure(text) : ToolResult.success(text);
  }

  @Override
  public Object write(ToolResult replacement, @Nullable Object original)
      throws ReflectiveOperationException {
    if (this == TEXT) {
      return replacement.text();
    }
    var builder = ToolExecutionResult.builder().isError(replacement.isError());
    Masker masker = replacement.masker();
    if (masker == null || !(original instanceof ToolExecutionResult done)) {
      return builder.resultText(replacement.text()).build();
    }
    try {
      builder.result(JavaCopier.copy(done.result(), masker));
    } catch (InstantiationException cannotBeCopied) {
      // The model is shown only the text.
    }
    keepAttributes(done, builder);
    List<?> contents = contents(done);
    if (contents == null) {
      return builder.resultText(replacement.text()).build();
    }
    List<?> masked =
        contents.stream()
            .map(
                part ->
                    part instanceof TextContent words
                        ? TextContent.from(masker.text(words.text()))
                        : part)
            .toList();
    builder.getClass().getMethod("resultContents", List.class).invoke(builder, masked);
    return builder.build();
  }

  /** They are for the application, and no model is shown them. */
  private static void keepAttributes(ToolExecutionResult from, ToolExecutionResult.Builder to)
      throws ReflectiveOperationException {
    try {
      to.getClass()
          .getMethod("attributes", Map.class)
          .invoke(to, ToolExecutionResult.class.getMethod("attributes").invoke(from));
    } catch (NoSuchMethodException olderRelease) {
      // It has none.
    }
  }

  private static @Nullable String text(ToolExecutionResult result)
      throws ReflectiveOperationException {
    List<?> contents = contents(result);
    return contents == null
        ? result.resultText()
        : contents.stream()
            .map(
                part ->
                    part instanceof TextContent words
                        ? words.text()
                        : "[" + ((Content) part).type() + "]")
            .collect(Collectors.joining("\n"));
  }

  /** Null if it is one text, as every result is in the older releases. */
  private static @Nullable List<?> contents(ToolExecutionResult result)
      throws ReflectiveOperationException {
    try {
      var unused = result.resultText();
      return null;
    } catch (RuntimeException notOneText) {
      return (List<?>) ToolExecutionResult.class.getMethod("resultContents").invoke(result);
    }
  }
}
