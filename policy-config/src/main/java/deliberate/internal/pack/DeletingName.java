package deliberate.internal.pack;

import deliberate.internal.table.Table;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A name such as {@code jira_delete_issue}, read as a verb that deletes or resets and its object.
 *
 * @param object the last word of what is deleted, or "" if the name does not say
 */
record DeletingName(String verb, String object) {
  private static final Table TABLE = new Table("deleting-names.txt");
  private static final Set<String> DELETES = TABLE.list("DELETES");
  private static final Set<String> RESETS = TABLE.list("RESETS");
  private static final Set<String> EMPTIES = TABLE.list("EMPTIES");
  private static final Set<String> ENDS = TABLE.list("ENDS");
  private static final Set<String> GOES_BACK = TABLE.list("GOES_BACK");
  private static final Set<String> STATES = TABLE.list("STATES");
  private static final Set<String> ERASES = TABLE.list("ERASES");
  private static final Set<String> MACHINES = TABLE.list("MACHINES");
  private static final Set<String> OTHER_VERBS = TABLE.list("OTHER_VERBS");
  private static final Set<String> VERBS_OR_NOUNS = TABLE.list("VERBS_OR_NOUNS");
  private static final Set<String> PREPOSITIONS = TABLE.list("PREPOSITIONS");

  /** Null if the words say nothing of the kind. With {@code widely}, cancelling counts too. */
  static @Nullable DeletingName of(List<String> words, boolean widely) {
    boolean afterVerbOrNoun = false;
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (DELETES.contains(word)
          || RESETS.contains(word)
          || EMPTIES.contains(word)
          || (widely && ENDS.contains(word))) {
        return afterVerbOrNoun && i < words.size() - 1
            ? null
            : new DeletingName(word, object(words, i));
      } else if ((GOES_BACK.contains(word) && NameWords.any(words, STATES))
          || (ERASES.contains(word) && MACHINES.contains(object(words, i)))) {
        return new DeletingName("reset", object(words, i));
      } else if (word.startsWith("deleteall") || word.startsWith("removeall")) {
        return new DeletingName("purge", object(words, i));
      } else if (OTHER_VERBS.contains(word)) {
        return null;
      }
      afterVerbOrNoun |= VERBS_OR_NOUNS.contains(word);
    }
    return null;
  }

  private static String object(List<String> words, int verb) {
    int last = verb;
    while (last + 1 < words.size() && !PREPOSITIONS.contains(words.get(last + 1))) {
      last++;
    }
    last = last == verb ? verb - 1 : last;
    if (last < 0) {
      return "";
    }
    return (last > 0 && words.get(last - 1).equals("sub") ? "sub" : "") + words.get(last);
  }

  boolean resets() {
    return RESETS.contains(verb);
  }

  boolean empties() {
    return EMPTIES.contains(verb);
  }

  boolean objectIsIn(Set<String> nouns) {
    return NameWords.any(List.of(object), nouns);
  }
}
