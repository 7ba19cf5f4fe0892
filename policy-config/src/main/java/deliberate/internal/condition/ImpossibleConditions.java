package deliberate.internal.condition;

import deliberate.internal.condition.PlainTerm.Op;
import deliberate.internal.yaml.KeySpelling;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the words and fields in an expression that no call can have. */
final class ImpossibleConditions {
  private static final List<String> SQL_KINDS = List.of("read", "write", "destructive", "unknown");
  private static final List<String> ORIGINS = List.of("user", "tool", "unknown");
  private static final List<String> KINDS = List.of("read", "write", "destructive", "admin");
  private static final List<String> LABELS = List.of("private", "untrusted");
  private static final List<String> CALL_FIELDS = List.of("tool", "args", "status");
  private static final List<String> PRINCIPAL_FIELDS = List.of("id", "roles", "tenant");

  private final List<String> found = new ArrayList<>(0);

  private ImpossibleConditions() {}

  static List<String> in(PlainTerm term) {
    ImpossibleConditions search = new ImpossibleConditions();
    search.visit(term);
    return search.found;
  }

  private void visit(@Nullable PlainTerm term) {
    if (term != null && term.op() == Op.LIST && term.constant() instanceof List<?> items) {
      items.forEach(item -> visit((PlainTerm) item));
    }
    PlainTerm left = term == null ? null : term.left();
    if (term == null || left == null) {
      return;
    }
    PlainTerm right = term.right();
    Op op = term.op();
    if ((op == Op.SELECT || op == Op.HAS) && left.isCall()) {
      expect(term.constant(), CALL_FIELDS, "a call in history has no field");
    } else if ((op == Op.SELECT || op == Op.HAS) && left.isVariable("principal")) {
      expect(term.constant(), PRINCIPAL_FIELDS, "principal has no field");
    } else if (right != null && (op == Op.EQUAL || op == Op.UNEQUAL || op == Op.IN)) {
      compare(left, right);
      compare(right, left);
    }
    visit(left);
    visit(right);
  }

  private void compare(PlainTerm subject, PlainTerm other) {
    Object constant = other.op() == Op.LITERAL ? other.constant() : null;
    if (constant == null) {
      return;
    }
    PlainTerm of = subject.op() == Op.SELECT ? subject.left() : null;
    boolean isStatus = of != null && of.isCall() && "status".equals(subject.constant());
    for (Object word : constant instanceof List<?> words ? words : List.of(constant)) {
      if (subject.op() == Op.SQL_KIND) {
        expect(word, SQL_KINDS, "sqlKind never gives");
      } else if (subject.op() == Op.ORIGIN) {
        expect(word, ORIGINS, "origin never gives");
      } else if (subject.isVariable("kind")) {
        expect(word, KINDS, "a tool's kind is never");
      } else if (subject.isVariable("seen")) {
        expect(word, LABELS, "seen never holds");
      } else if (isStatus) {
        expect(word, Variables.STATUSES, "a call's status is never");
      }
    }
  }

  private void expect(@Nullable Object given, List<String> known, String otherwise) {
    if (given instanceof String word && !known.contains(word)) {
      found.add(otherwise + " \"" + word + "\"; " + KeySpelling.advice(word, known));
    }
  }
}
