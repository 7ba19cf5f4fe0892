package deliberate.internal.check;

import java.util.ArrayList;
import java.util.List;

/** A run's errors and warnings. A file that is wrong on every line is reported in a few. */
final class Findings {
  private static final int MAX_ERRORS = 20;

  private final List<Finding> errors = new ArrayList<>();
  private final List<Finding> warnings = new ArrayList<>();
  private long unlisted;

  void error(long line, String message) {
    if (errors.size() < MAX_ERRORS) {
      errors.add(new Finding(true, line, message));
    } else {
      unlisted++;
    }
  }

  void warning(long line, String message) {
    warnings.add(new Finding(false, line, message));
  }

  List<Finding> errors() {
    List<Finding> all = new ArrayList<>(errors);
    if (unlisted > 0) {
      all.add(new Finding(true, 0, "and " + unlisted + " more errors"));
    }
    return all;
  }

  List<Finding> warnings() {
    return warnings;
  }
}
