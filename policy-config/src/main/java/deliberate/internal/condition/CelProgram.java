package deliberate.internal.condition;

import deliberate.internal.condition.Expression.Result;
import deliberate.internal.yaml.YamlNode;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelErrorCode;
import dev.cel.common.CelIssue;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelReference;
import dev.cel.common.types.CelKind;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelVariableResolver;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An expression as the CEL library checks and runs it. */
final class CelProgram {

  private static final Pattern MISSING_KEY = Pattern.compile("'(\\w+)'");

  private static final Pattern OTHER_LANGUAGE =
      Pattern.compile("(?i)\\b(and|or|not)\\s|[^=!<>]=[^=]|===");

  private final CelAbstractSyntaxTree tree;
  private volatile CelRuntime.@Nullable Program program;
  private final Set<String> names = new HashSet<>();

  private CelProgram(CelAbstractSyntaxTree tree) {
    this.tree = tree;
    for (CelReference reference : tree.getReferenceMap().values()) {
      names.add(reference.name());
      names.addAll(reference.overloadIds());
    }
  }

  /** Null, with a problem noted, if the node holds no valid expression. */
  static @Nullable CelProgram check(YamlNode node, String text, Result result) {
    try {
      boolean inDecision = result == Result.DECISION_CONDITION;
      CelProgram checked = new CelProgram(Cel.check(text, inDecision));
      CelKind kind = checked.kind();
      if ((inDecision || result == Result.CONDITION || result == Result.RESULT_CONDITION)
          && kind != CelKind.BOOL
          && kind != CelKind.DYN) {
        String subject = inDecision ? "state" : "args";
        node.mustBe("a condition that is true or false, such as " + subject + ".amount > 500");
      } else if (result == Result.AMOUNT
          && !Set.of(CelKind.INT, CelKind.UINT, CelKind.DOUBLE, CelKind.DYN).contains(kind)) {
        node.mustBe("an expression that gives a number, such as args.amount");
      }
      return checked;
    } catch (CelValidationException e) {
      CelIssue first = e.getErrors().get(0);
      int column = first.getSourceLocation().getColumn() + 1;
      invalid(node, result, "at column " + column + ", " + first.getMessage());
    }
    return null;
  }

  static CelProgram ofValid(String text, boolean inDecision) {
    try {
      return new CelProgram(Cel.check(text, inDecision));
    } catch (CelValidationException e) {
      throw new IllegalStateException("a plain expression is not CEL", e);
    }
  }

  private static void invalid(YamlNode node, Result result, String detail) {
    String cause =
        node.isFromEnvironment()
            ? " with the environment's values in it"
            : ": " + detail.replace(" (in container '')", "");
    String hint =
        OTHER_LANGUAGE.matcher(node.written()).find() ? "; its operators are &&, ||, ! and ==" : "";
    String variables =
        result == Result.DECISION_CONDITION
            ? "state, evidence, risk, decision and confidence"
            : "tool, args, principal, agent, labels, now and history";
    node.problem("the expression is not valid" + cause + hint + "; write CEL over " + variables);
  }

  PlainTerm outline() {
    return CelOutline.of(tree.getExpr());
  }

  CelKind kind() {
    return tree.getResultType().kind();
  }

  /** The variables and functions that it names. */
  Set<String> names() {
    return names;
  }

  /** An error quotes the expression as {@code written}. */
  Object evaluate(Variables call, String written) {
    try {
      CelVariableResolver variables = name -> Optional.ofNullable(call.variable(name));
      return names.contains(Cel.ORIGIN)
          ? program().eval(variables, Cel.functionsOf(call))
          : program().eval(variables);
    } catch (CelEvaluationException e) {
      boolean missing = e.getErrorCode() == CelErrorCode.ATTRIBUTE_NOT_FOUND;
      String cause = cause(e, written);
      String hint = missing && names.contains("args") ? keysOf(call.variable("args")) : "";
      if (missing && names.contains("history") && "args".equals(missingKey(e, written))) {
        hint =
            "; history keeps only 2 MiB of a conversation's arguments, and none that rules cannot read";
      }
      throw new UndecidableException(cause + " in `" + written + "`" + hint, missing);
    }
  }

  private CelRuntime.Program program() throws CelEvaluationException {
    CelRuntime.Program planned = program;
    if (planned == null) {
      // Without the checker's types: it guesses one for args.a['b'], and so the wrong size().
      planned =
          Cel.runtime()
              .createProgram(CelAbstractSyntaxTree.newParsedAst(tree.getExpr(), tree.getSource()));
      program = planned;
    }
    return planned;
  }

  /** In our own words, since CEL's messages quote values, and those may be secrets. */
  private static String cause(CelEvaluationException error, String written) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof UndecidableException) {
        return String.valueOf(cause.getMessage());
      }
    }
    return switch (error.getErrorCode()) {
      case ATTRIBUTE_NOT_FOUND -> {
        String key = missingKey(error, written);
        yield key == null ? "a key is missing" : "the key \"" + key + "\" is missing";
      }
      case OVERLOAD_NOT_FOUND, AMBIGUOUS_OVERLOAD -> "a value has the wrong type";
      case INDEX_OUT_OF_BOUNDS -> "an index is out of range";
      case DIVIDE_BY_ZERO -> "a number is divided by zero";
      case NUMERIC_OVERFLOW -> "a number is out of range";
      case BAD_FORMAT -> "a value cannot be converted";
      case ITERATION_BUDGET_EXCEEDED -> "more than " + Cel.MAX_STEPS + " steps are needed";
      default -> "a value is not one that its operation takes";
    };
  }

  private static String keysOf(@Nullable Object arguments) {
    Set<?> keys = arguments instanceof Map<?, ?> map ? map.keySet() : Set.of();
    List<String> plain =
        keys.stream()
            .map(String::valueOf)
            .filter(key -> key.matches("\\w{1,40}"))
            .limit(10)
            .toList();
    return plain.isEmpty() ? "" : "; args has " + String.join(", ", plain);
  }

  /** Null unless the expression itself names it. */
  private static @Nullable String missingKey(CelEvaluationException error, String written) {
    Matcher key = MISSING_KEY.matcher(String.valueOf(error.getMessage()));
    return key.find() && written.contains(key.group(1)) ? key.group(1) : null;
  }
}
