package deliberate.internal.origin;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where one call goes, as far as its arguments say. */
final class Destinations {
  private static final Pattern URL = Pattern.compile("(?i)\\s*+([a-z]++://|www\\.)\\S++\\s*+");
  private static final Pattern MAILBOX = Pattern.compile("\\s*+[^\\s@]++@[^\\s@]++\\s*+");
  private static final Pattern WRAPPED_MAILBOX =
      Pattern.compile("[\\s\"'<\\[]*+([\\w.+-]++@[\\w.-]++)[\\s\"'>\\]]*+");
  private static final Pattern MAILBOX_IN_LIST =
      Pattern.compile("(?<![^\\s\"'<\\[,;])[\\w.+-]++@[\\w.-]++");
  private static final Pattern BETWEEN = Pattern.compile("[,;\\n]");
  private static final Pattern CLIMBS = Pattern.compile("(\\.|%2e){2}");
  private static final int MAX_FOLDERS = 8;

  private final Map<ComparedText, ArgumentValue> all = new LinkedHashMap<>();

  /** Addresses beside the destination, which are one more unless they are the data being sent. */
  private final List<ComparedText> doubtful = new ArrayList<>(0);

  Destinations(List<ArgumentValue> arguments) {
    arguments.stream().filter(ArgumentValue::isDestination).forEach(this::add);
    boolean isStated = !all.isEmpty();
    for (ArgumentValue argument : arguments) {
      if (argument.isDestination() || argument.isSender() || argument.isProse()) {
        continue;
      }
      String text = argument.text();
      boolean isAddress = URL.matcher(text).matches() || MAILBOX.matcher(text).matches();
      if (isAddress && isStated && !all.containsKey(ComparedText.of(text))) {
        doubtful.add(ComparedText.of(text));
      }
      if (isAddress || (argument.isContact() && !isStated)) {
        add(argument);
      }
    }
  }

  private void add(ArgumentValue argument) {
    for (ComparedText destination : in(argument)) {
      all.putIfAbsent(destination, argument);
    }
  }

  /** The items of a list such as {@code Ann <ann@example.com>, #general}. */
  static List<ComparedText> in(ArgumentValue argument) {
    String text = argument.text();
    boolean isOneUrl =
        URL.matcher(text).matches() && text.indexOf("://") == text.lastIndexOf("://");
    List<ComparedText> found = new ArrayList<>(1);
    for (String item : isOneUrl ? new String[] {text} : BETWEEN.split(text, -1)) {
      Matcher wrapped = WRAPPED_MAILBOX.matcher(item);
      ComparedText whole = ComparedText.of(wrapped.matches() ? wrapped.group(1) : item);
      List<ComparedText> addresses =
          whole.isAddress() ? List.of() : ArgumentValue.addressesIn(item);
      if (!addresses.isEmpty()) {
        found.addAll(addresses);
      } else if (!whole.letters().isEmpty() && !whole.isMoment()) {
        found.add(whole);
      }
    }
    return found;
  }

  /** What a list of recipients says beside these mailboxes. Any other argument stays whole. */
  static ArgumentValue without(Set<ComparedText> mailboxes, ArgumentValue argument) {
    if (!argument.isDestination()) {
      return argument;
    }
    Set<ComparedText> own = new HashSet<>(in(argument));
    own.retainAll(mailboxes);
    String rest =
        MAILBOX_IN_LIST
            .matcher(argument.text())
            .replaceAll(one -> own.contains(ComparedText.of(one.group())) ? " " : "$0");
    return new ArgumentValue(argument.name(), argument.words(), rest, argument.isKey());
  }

  Collection<ComparedText> all() {
    return all.keySet();
  }

  /** Only in an argument such as {@code to}: a mailbox in a query is data. */
  boolean areMailboxesThatSpell(String letters) {
    return !all.isEmpty()
        && all.keySet().stream().allMatch(one -> one.isMailbox() && one.letters().contains(letters))
        && all.values().stream().allMatch(ArgumentValue::isDestination);
  }

  List<ComparedText> doubtful() {
    return doubtful;
  }

  void dropDoubtful(Predicate<ComparedText> isData) {
    doubtful.stream().filter(isData).forEach(all::remove);
  }

  Map<ComparedText, ArgumentValue> arguments() {
    return all;
  }

  /** Those that neither {@code allowed} nor the user names. A link names all that is below it. */
  List<ComparedText> unnamed(AllowedValues allowed, ConversationTexts texts) {
    List<ComparedText> open = new ArrayList<>(all.keySet());
    open.removeIf(allowed::hasItOrItsHost);
    SearchBudget budget = new SearchBudget();
    if (!open.isEmpty()) {
      texts.forEachMessage(message -> open.removeIf(one -> names(message, one, budget)));
    }
    return open;
  }

  private static boolean names(SearchableText message, ComparedText wanted, SearchBudget budget) {
    String exact = wanted.exact();
    if (!wanted.isAddress() && !wanted.host().exact().contains(":")) {
      return message.mentions(wanted, budget);
    }
    // A path that climbs is below nothing but its host.
    int left = CLIMBS.matcher(exact).find() ? 1 : MAX_FOLDERS;
    for (int end = 1; end < exact.length() && left > 0; end++) {
      if ("/?#".indexOf(exact.charAt(end)) >= 0) {
        left--;
        if (message.hasAddress(ComparedText.of(exact.substring(0, end)), budget)) {
          return true;
        }
      }
    }
    return message.hasAddress(wanted, budget);
  }
}
