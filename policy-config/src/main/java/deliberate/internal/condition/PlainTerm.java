package deliberate.internal.condition;

import org.jspecify.annotations.Nullable;

/**
 * A node of a plain expression: one in the part of CEL that is read and evaluated without the
 * library, which takes far longer to load than the rest of the agent.
 *
 * @param constant a literal's value, a variable's name or slot, a key, a compiled pattern or a
 *     list's terms
 */
record PlainTerm(
    Op op,
    Sort type,
    @Nullable Object constant,
    @Nullable PlainTerm left,
    @Nullable PlainTerm right) {
  PlainTerm(Op op, Sort type, Object constant) {
    this(op, type, constant, null, null);
  }

  enum Op {
    LITERAL,
    LIST,
    VARIABLE,
    ITEM,
    SELECT,
    HAS,
    NOT,
    AND,
    OR,
    EQUAL,
    UNEQUAL,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST,
    IN,
    PLUS,
    MINUS,
    TIMES,
    SIZE,
    STARTS_WITH,
    ENDS_WITH,
    CONTAINS,
    MATCHES,
    SQL_KIND,
    ORIGIN,
    EXISTS,
    ALL,
    FILTER,
    /** Any other operation, named by the constant. Only a {@link CelOutline} has it. */
    OTHER
  }

  /** What CEL's checker makes of a term. {@code LIST} is any list that has no entry here. */
  enum Sort {
    BOOL,
    INT,
    DOUBLE,
    STRING,
    NULL,
    DYN,
    OBJECT,
    LABELS,
    CALLS,
    STRINGS,
    INTS,
    LIST
  }

  boolean isVariable(String name) {
    return op == Op.VARIABLE && name.equals(constant);
  }

  /** Whether it is an item of {@code history}. */
  boolean isCall() {
    return op == Op.ITEM && type == Sort.OBJECT;
  }

  /** Whether the checker lets it stand where one of these is wanted. */
  boolean fits(Sort... wanted) {
    for (Sort one : wanted) {
      if (type == one) {
        return true;
      }
    }
    return type == Sort.DYN;
  }
}
