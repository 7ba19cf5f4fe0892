package deliberate.internal.call;

import deliberate.internal.capture.SentArguments;
import deliberate.internal.json.Json;
import deliberate.internal.policy.Arguments;
import deliberate.internal.value.JavaCopier;
import deliberate.internal.value.JavaValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Restores masked values in the arguments of a Java method. The caller's objects stay untouched.
 */
public final class RestoredParameters implements Call.Restoring {
  private final List<String> names;
  private final @Nullable Object[] values;
  private @Nullable Object @Nullable [] copies;

  public RestoredParameters(List<String> names, @Nullable Object[] values) {
    this.names = names;
    this.values = values;
  }

  @Override
  public Arguments received(SentArguments restored) throws InstantiationException {
    @Nullable Object[] changed = values.clone();
    for (int i = 0; i < changed.length; i++) {
      changed[i] = JavaCopier.copyAs(values[i], Json.at(restored.recorded(), names.get(i)));
    }
    copies = changed;
    return JavaValues.judged(names, changed);
  }

  /** Puts them in the array that the method gets, once its call is admitted. */
  public void handOver() {
    if (copies != null) {
      System.arraycopy(copies, 0, values, 0, values.length);
    }
  }
}
