package deliberate.internal.policy;

import deliberate.internal.config.Node;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelReference;
import dev.cel.common.types.CelKind;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelVariableResolver;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One checked CEL expression. CEL is loaded when the first is compiled. */
final class Expression {

  private static final Pattern MISSING_KEY = Pattern.compile("'(\\w+)'");

  /** What an expression must give. */
  enum Result {
    CONDITION,
    AMOUNT,
    ANY
  }

  private final String written;
  private final CelAbstractSyntaxTree tree;
  private volatile CelRuntime.@Nullable Program program;
  private final Set<String> names = new HashSet<>();

  private Expression(String written, CelAbstractSyntaxTree tree) {
    this.written = written;
    this.tree = tree;
    for (CelReference reference : tree.getReferenceMap().values()) {
      names.add(reference.name());
      names.addAll(reference.overloadIds());
    }
  }

  /** Null, with a problem noted, if the node holds no valid expression. */
  static @Nullable Expression compile(Node node, Result result) {
    String text = node.text();
    if (text == null) {
      return null;
    }
    try {
      CelAbstractSyntaxTree tree = Cel.check(text);
      CelKind kind = tree.getResultType().kind();
      if (result == Result.CONDITION && kind != CelKind.BOOL && kind != CelKind.DYN) {
        node.mustBe("a condition that is true or false, such as args.amount > 500");
      } else if (result == Result.AMOUNT
          && !Set.of(CelKind.INT, CelKind.UINT, CelKind.DOUBLE, CelKind.DYN).contains(kind)) {
        node.mustBe("an expression that gives a number, such as args.amount");
      }
      return new Expression(node.written().strip(), tree);
    } catch (CelValidationException e) {
      CelIssue first = e.getErrors().get(0);
      invalid(
          node,
          "at column " + (first.getSourceLocation().getColumn() + 1) + ", " + first.getMessage());
    }
    return null;
  }

  private static void invalid(Node node, String detail) {
    node.problem(
        "the expression is not valid"
            + (node.isFromEnvironment()
                ? " with the environment's values in it"
                : ": " + detail.replace(" (in container '')", ""))
            + "; write CEL over tool, args, principal, labels, now and history");
  }

  String written() {
    return written;
  }

  /** Whether it names this variable or function. */
  boolean uses(String name) {
    return names.contains(name);
  }

  boolean test(Facts facts) {
    if (evaluate(facts) instanceof Boolean answer) {
      return answer;
    }
    throw new Undecidable("the condition gave neither true nor false");
  }

  Object evaluate(Facts facts) {
    // Asked for here, where no || or && can absorb the failure to get them.
    if (uses("args")) {
      facts.variable("args");
    }
    if (uses("history")) {
      facts.variable("history");
    }
    try {
      CelVariableResolver variables = name -> Optional.ofNullable(facts.variable(name));
      return uses(Cel.ORIGIN)
          ? program().eval(variables, Cel.functionsOf(facts))
          : program().eval(variables);
    } catch (CelEvaluationException e) {
      throw new Undecidable(cause(e) + " in `" + written + "`");
    }
  }

  private CelRuntime.Program program() throws CelEvaluationException {
    CelRuntime.Program planned = program;
    if (planned == null) {
      planned = Cel.runtime().createProgram(tree);
      program = planned;
    }
    return planned;
  }

  /** In our own words, since CEL's messages quote values, and those may be secrets. */
  private String cause(CelEvaluationException error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof Undecidable) {
        return String.valueOf(cause.getMessage());
      }
    }
    return switch (error.getErrorCode()) {
      case ATTRIBUTE_NOT_FOUND -> missingKey(String.valueOf(error.getMessage()));
      case OVERLOAD_NOT_FOUND, AMBIGUOUS_OVERLOAD -> "a value has the wrong type";
      case INDEX_OUT_OF_BOUNDS -> "an index is out of range";
      case DIVIDE_BY_ZERO -> "a number is divided by zero";
      case NUMERIC_OVERFLOW -> "a number is out of range";
      case BAD_FORMAT -> "a value cannot be converted";
      case ITERATION_BUDGET_EXCEEDED -> "more than " + Cel.MAX_STEPS + " steps are needed";
      default -> "a value is not one that its operation takes";
    };
  }

  private String missingKey(String message) {
    Matcher key = MISSING_KEY.matcher(message);
    return key.find() && written.contains(key.group(1))
        ? "the key \"" + key.group(1) + "\" is missing"
        : "a key is missing";
  }
}
