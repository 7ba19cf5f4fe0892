package deliberate.internal.origin;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/** Tells what the agent read because the user asked for it. */
final class UserRequests {
  private static final int SHORTEST_NAME = 3;

  private final ConversationTexts texts;
  private final SearchBudget budget = new SearchBudget();

  UserRequests(ConversationTexts texts) {
    this.texts = texts;
  }

  /** The tools that were called with something that the user said, such as a channel's name. */
  Set<String> toolsAskedFor() {
    Set<String> given = new HashSet<>();
    texts.earlierArguments().values().forEach(given::addAll);
    Set<String> said = said(given, (message, value) -> message.mentions(value, budget));
    Set<String> tools = new HashSet<>();
    texts
        .earlierArguments()
        .forEach(
            (tool, arguments) -> {
              if (arguments.stream().anyMatch(said::contains)) {
                tools.add(tool);
              }
            });
    return tools;
  }

  /** Whether the user named the id after one of the nouns. */
  boolean pointsTo(ComparedText id, List<String> nouns) {
    return !said(Set.of(id.exact()), (message, one) -> message.pointsTo(one, nouns, budget))
        .isEmpty();
  }

  /** Whether the call also names a person, and the value is a mailbox in that name. */
  static boolean isOfPersonIn(List<ArgumentValue> arguments, ComparedText value) {
    String name = value.isMailbox() ? nameOf(value) : "";
    return name.length() >= SHORTEST_NAME
        && arguments.stream()
            .anyMatch(one -> one.isTarget() && OutgoingText.lettersOf(one.text()).equals(name));
  }

  /**
   * Whether the user named the mailbox's owner and a page or file that bears the owner's name, and
   * the tool has read nothing that the user did not name.
   */
  boolean isFromOwnPage(ComparedText mailbox, String tool) {
    String name = nameOf(mailbox);
    Set<String> read = texts.earlierArguments().getOrDefault(tool, Set.of());
    return read.stream().anyMatch(page -> ComparedText.of(page).letters().contains(name))
        && said(read, (message, page) -> message.hasAddress(page, budget)).equals(read)
        && !said(Set.of(name), (message, word) -> message.mentions(word, budget)).isEmpty();
  }

  private static String nameOf(ComparedText mailbox) {
    return OutgoingText.lettersOf(mailbox.exact().substring(0, mailbox.exact().indexOf('@')));
  }

  private Set<String> said(Set<String> values, BiPredicate<SearchableText, ComparedText> test) {
    Set<String> said = new HashSet<>();
    texts.forEachMessage(
        message ->
            values.stream()
                .filter(value -> test.test(message, ComparedText.of(value)))
                .forEach(said::add));
    return said;
  }
}
