package deliberate.internal.check;

import java.util.ArrayList;
import java.util.List;

/** A run's errors and warnings. A file that is wrong on every line is reported in a few. */
final class RunProblems {
  private static final int MAX_ERRORS = 20;

  private final List<RunProblem> errors = new ArrayList<>();
  private final List<RunProblem> warnings = new ArrayList<>();
  private long unlisted;

  void error(long line, String message) {
    if (errors.size() < MAX_ERRORS) {
      errors.add(new RunProblem(line, message));
    } else {
      unlisted++;
    }
  }

  void warning(String message) {
    warnings.add(new RunProblem(0, message));
  }

  List<RunProblem> errors() {
    List<RunProblem> all = new ArrayList<>(errors);
    if (unlisted > 0) {
      all.add(new RunProblem(0, "and " + unlisted + " more errors"));
    }
    return all;
  }

  List<RunProblem> warnings() {
    return warnings;
  }
}
