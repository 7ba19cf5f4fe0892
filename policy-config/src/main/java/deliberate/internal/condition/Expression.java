package deliberate.internal.condition;

import deliberate.internal.condition.PlainTerm.Sort;
import deliberate.internal.yaml.YamlNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One checked CEL expression. The library is loaded for one that is not plain, and for a plain
 * one's first error.
 */
public final class Expression {
  /** What an expression must give. */
  public enum Result {
    CONDITION,
    DECISION_CONDITION,
    /** A condition that may also read {@code result}. */
    RESULT_CONDITION,
    AMOUNT,
    ANY
  }

  private final String text;
  private final String written;
  private final boolean inDecision;
  private final @Nullable PlainTerm plain;
  private final Set<String> names;
  private final boolean usesArguments;
  private final boolean usesHistory;
  private volatile @Nullable CelProgram program;
  private volatile @Nullable ToolNameTests toolNameTests;

  private Expression(YamlNode node, Result result, @Nullable PlainTerm plain, Set<String> names) {
    this.text = node.text("");
    this.written = node.written().strip();
    this.inDecision = result == Result.DECISION_CONDITION;
    this.plain = plain;
    this.names = names;
    usesArguments = uses("args");
    usesHistory = uses("history");
  }

  /** Null if the key is absent, and with a problem noted if it holds no valid expression. */
  public static @Nullable Expression compile(YamlNode node, Result result) {
    Expression expression = parse(node, result);
    if (expression != null && expression.uses("result") && result != Result.RESULT_CONDITION) {
      node.problem("a call has no result yet when this is asked; move it under \"results:\"");
    }
    return expression;
  }

  private static @Nullable Expression parse(YamlNode node, Result result) {
    String text = node.text();
    if (text == null) {
      return null;
    }
    Set<String> names = new HashSet<>();
    PlainTerm plain =
        result == Result.DECISION_CONDITION
            ? PlainParser.parseInDecision(text, names)
            : PlainParser.parse(text, names);
    if (plain != null && gives(plain, result)) {
      return new Expression(node, result, plain, names);
    }
    CelProgram program = CelProgram.check(node, text, result);
    if (program == null) {
      return null;
    }
    Expression expression = new Expression(node, result, null, program.names());
    expression.program = program;
    return expression;
  }

  private static boolean gives(PlainTerm term, Result result) {
    return result == Result.ANY
        || (result == Result.AMOUNT ? term.fits(Sort.INT, Sort.DOUBLE) : term.fits(Sort.BOOL));
  }

  public String written() {
    return written;
  }

  /** A sentence for each word or field that no call can have. */
  public List<String> impossibilities() {
    return ImpossibleConditions.in(outline());
  }

  public ToolNameTests toolNameTests() {
    ToolNameTests found = toolNameTests;
    if (found == null) {
      found = new ToolNameTests(outline());
      toolNameTests = found;
    }
    return found;
  }

  PlainTerm outline() {
    return plain != null ? plain : program().outline();
  }

  /** Starts loading the CEL library's runtime, if this expression is sure to need it. */
  public void warmUp() {
    if (plain == null) {
      Cel.warmUp();
    }
  }

  /** Whether it names this variable or function. */
  public boolean uses(String name) {
    return names.contains(name);
  }

  public boolean test(Variables call) {
    if (evaluate(call) instanceof Boolean answer) {
      return answer;
    }
    throw new UndecidableException("the condition gave neither true nor false");
  }

  public Object evaluate(Variables call) {
    // Asked for here, where no || or && can absorb the failure to get them.
    if (usesArguments) {
      call.variable("args");
    }
    if (usesHistory) {
      call.variable("history");
    }
    Object value = plain == null ? null : PlainEvaluation.of(plain, call);
    return value != null ? value : program().evaluate(call, written);
  }

  private CelProgram program() {
    CelProgram checked = program;
    if (checked == null) {
      checked = CelProgram.ofValid(text, inDecision);
      program = checked;
    }
    return checked;
  }
}
