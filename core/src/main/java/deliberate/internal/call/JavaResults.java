package deliberate.internal.call;

import deliberate.api.Outcome;
import deliberate.internal.mask.Masker;
import deliberate.internal.value.JavaCopier;
import deliberate.internal.value.JavaValues;
import java.lang.reflect.Constructor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The results of the application's own code. They keep their type, or are withheld. */
public enum JavaResults implements ResultFormat {
  /** Reads only as much as a record shows. */
  SUMMARY,
  WHOLE;

  @Override
  public ToolResult read(@Nullable Object result) {
    Outcome outcome = Outcome.success(JavaValues.summary(result));
    if (this == SUMMARY || result == null || result instanceof String) {
      return ToolResult.of(outcome);
    }
    JavaValues.Text whole = JavaValues.whole(result);
    return new ToolResult(outcome, List.of(whole.text()), whole.unread());
  }

  @Override
  public @Nullable Object write(ToolResult replacement, @Nullable Object original)
      throws ReflectiveOperationException {
    if (original == null || original instanceof String) {
      return original == null ? null : replacement.text();
    }
    Masker masker = replacement.masker();
    if (masker == null) {
      throw new IllegalStateException(
          replacement.isError()
              ? replacement.text()
              : "The tool ran, but its result is withheld: it must be changed, and is not text");
    }
    Object copy = JavaCopier.copy(original, masker);
    // A constructor may have made something else of what it was given.
    String shown = read(copy).text();
    if (!masker.text(shown).equals(shown)) {
      throw new InstantiationException("its masked copy still has a value in it");
    }
    return copy;
  }

  /** Callers catch by type, so a masked exception keeps its class where that takes a message. */
  @Override
  public Throwable writeError(ToolResult replacement, Throwable original) {
    Masker masker = replacement.masker();
    if (masker != null && original.getMessage() != null) {
      try {
        Constructor<? extends Throwable> withMessage =
            original.getClass().getDeclaredConstructor(String.class);
        withMessage.trySetAccessible();
        Throwable copy = withMessage.newInstance(masker.text(original.getMessage()));
        copy.setStackTrace(original.getStackTrace());
        return copy;
      } catch (ReflectiveOperationException noSuchConstructor) {
        // It becomes an unchecked one, with the same words.
      }
    }
    return ResultFormat.super.writeError(replacement, original);
  }
}
