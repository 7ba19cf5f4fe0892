package deliberate.internal.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What a PowerShell expression or command yields, as far as the text tells. A file stands as its
 * path, and the files of a listing as a pattern.
 *
 * @param items an array's elements, or each text that a loop's variable can be
 * @param fields a hash table's entries, by lower-case key
 */
record PowerShellValue(Kind kind, List<String> items, Map<String, PowerShellValue> fields) {
  enum Kind {
    TEXT,
    ARRAY,
    /** A script block, whose commands are listed already. Its items are its output. */
    BLOCK,
    /** An unquoted word that starts with a dash. */
    PARAMETER
  }

  static final PowerShellValue NONE = of(Kind.ARRAY, List.of());
  static final PowerShellValue UNKNOWN = of(String.valueOf(Command.UNKNOWN));
  private static final int MAX_ITEMS = 64;

  static PowerShellValue of(String text) {
    return of(Kind.TEXT, List.of(text));
  }

  static PowerShellValue of(Kind kind, List<String> items) {
    return items.size() > MAX_ITEMS ? UNKNOWN : new PowerShellValue(kind, items, Map.of());
  }

  PowerShellValue as(Kind other) {
    return new PowerShellValue(other, items, fields);
  }

  boolean isEmpty() {
    return items.isEmpty();
  }

  boolean isUnknown() {
    return items.equals(UNKNOWN.items);
  }

  PowerShellValue or(PowerShellValue fallback) {
    return isEmpty() ? fallback : this;
  }

  String joined(String separator) {
    return String.join(separator, items);
  }

  long length() {
    long length = items.size();
    for (String item : items) {
      length += item.length();
    }
    return length;
  }

  PowerShellValue map(UnaryOperator<String> change) {
    return of(kind, items.stream().map(change).toList());
  }

  /** The items of both. */
  PowerShellValue and(PowerShellValue other) {
    if (isEmpty() || other.isEmpty()) {
      return or(other);
    }
    List<String> both = new ArrayList<>(items);
    both.addAll(other.items);
    return of(Kind.ARRAY, both);
  }

  /** Each item followed by each of the other's. */
  PowerShellValue followedBy(PowerShellValue other, ReadingBudget budget) {
    if (isEmpty() || other.isEmpty()) {
      return or(other);
    }
    budget.spend((length() * other.items.size() + other.length() * items.size()) / 8);
    List<String> joined = new ArrayList<>();
    for (String start : items) {
      other.items.forEach(end -> joined.add(start + end));
    }
    return of(Kind.TEXT, joined);
  }

  /** Each path of the other's below each of these. */
  PowerShellValue child(PowerShellValue names, ReadingBudget budget) {
    return followedBy(names.map(name -> "/" + name), budget);
  }
}
