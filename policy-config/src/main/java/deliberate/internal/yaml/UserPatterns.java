package deliberate.internal.yaml;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;

/** Users' regular expressions. RE2/J writes out each repeat, so a short one could fill the heap. */
public final class UserPatterns {
  static final int MAX_SIZE = 10_000;

  private static final java.util.regex.Pattern TOKEN =
      java.util.regex.Pattern.compile(
          """
          (?xs) (?<nothing> \\(\\?[-a-zA-Z]*+\\) | \\\\Q\\\\E | [*+?] )
          | \\{ (?<least>\\d{1,4}) (?:,(?<most>\\d{1,4})?)? \\}
          | \\\\Q (?<quoted>.*?) (?:\\\\E|\\z)
          | \\[ \\^? \\]? (?: \\[:\\^?[a-z]{1,6}:\\] | \\\\. | [^\\]] )*+ \\]?
          | \\\\[pPx] \\{ [^}]*+ \\}? | \\\\. | .""");

  private UserPatterns() {}

  /**
   * Compiles a pattern that is in RE2's syntax and not too large.
   *
   * @throws IllegalArgumentException saying why not and what to do, without quoting the pattern
   */
  public static Pattern compile(String text) {
    try {
      if (text.length() <= MAX_SIZE && writtenOut(text) <= MAX_SIZE) {
        Pattern pattern = Pattern.compile(text);
        if (pattern.programSize() <= MAX_SIZE) {
          return pattern;
        }
      }
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "the pattern is not valid: "
              + e.getDescription()
              + "; use RE2 syntax, which has no look-around or back-references");
    }
    throw new IllegalArgumentException(
        "the pattern has more than "
            + MAX_SIZE
            + " parts with its repeats written out; use + or *, or split it");
  }

  /** How many parts it has with each counted repeat written out, or some number past the limit. */
  static long writtenOut(String text) {
    Deque<Long> groupStarts = new ArrayDeque<>();
    long size = 0;
    long last = 0;
    for (Matcher token = TOKEN.matcher(text); size <= MAX_SIZE && token.find(); ) {
      if (token.group("least") != null) {
        String count = token.group(token.group("most") == null ? "least" : "most");
        long more = last * Math.max(0, Long.parseLong(count) - 1);
        size += more;
        last += more;
      } else if (token.group("nothing") == null) {
        if (token.group().equals("(")) {
          groupStarts.push(size);
        }
        size += token.group("quoted") == null ? 1 : token.group("quoted").length();
        last = token.group().equals(")") && !groupStarts.isEmpty() ? size - groupStarts.pop() : 1;
      }
    }
    return size;
  }
}
