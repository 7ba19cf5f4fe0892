package deliberate.internal.origin;

import deliberate.internal.origin.ConversationTexts.Trace;
import deliberate.internal.origin.OutgoingText.Place;
import deliberate.internal.tool.Parameters;
import deliberate.internal.tool.ToolTraits.Label;
import deliberate.internal.tool.ToolsConfig;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks for what tools returned in what one call sends. */
public final class LeakSearch {
  /** With this many finds, some of them are not the user's own words. */
  private static final int ENOUGH = 2_000;

  private static final int LONGEST_SHOWN = 80;

  private record Leak(String what, @Nullable String source, Place place) {}

  private final String tool;
  private final List<ArgumentValue> arguments;
  private final Map<String, String> placeholders;
  private final ConversationTexts texts;
  private final ToolsConfig tools;
  private final Destinations destinations;
  private final SearchBudget budget = new SearchBudget();
  private @Nullable OutgoingText allThatIsSent;

  /**
   * Only {@code declared} arguments say where the call goes. {@code placeholders} gives, for each
   * restored value, what people must be shown instead.
   */
  public LeakSearch(
      String tool,
      Map<String, @Nullable Object> arguments,
      Parameters declared,
      Map<String, String> placeholders,
      ConversationTexts texts,
      ToolsConfig tools) {
    this.tool = tool;
    this.arguments = ArgumentValue.in(arguments);
    this.placeholders = placeholders;
    this.texts = texts;
    this.tools = tools;
    Map<String, @Nullable Object> taken = new LinkedHashMap<>(arguments);
    taken.keySet().removeIf(declared::exclude);
    destinations =
        new Destinations(
            taken.size() == arguments.size() ? this.arguments : ArgumentValue.in(taken));
  }

  /** Which value is going where, and from which result; null if the call may go. */
  public @Nullable String find(AllowedValues allowed, boolean strict) {
    Map<Label, String> seen = texts.seen(tools);
    Map<ComparedText, Trace> asData = texts.trace(destinations.doubtful(), this::isPrivate, false);
    destinations.dropDoubtful(address -> Objects.requireNonNull(asData.get(address)).isVouchedFor);
    List<ComparedText> unnamed = destinations.unnamed(allowed, texts);
    boolean isUnknown = destinations.all().isEmpty();

    Leak leak = sensitiveValue();
    if (leak == null && (isUnknown || !unnamed.isEmpty()) && seen.containsKey(Label.PRIVATE)) {
      leak = privateValue();
    }
    if (leak != null) {
      return describe(leak, unnamed.isEmpty() ? destinations.all() : unnamed);
    }
    List<ComparedText> unlisted = new ArrayList<>(destinations.all());
    unlisted.removeIf(allowed::hasItOrItsHost);
    boolean hasBoth = seen.containsKey(Label.PRIVATE) && seen.containsKey(Label.UNTRUSTED);
    return strict && hasBoth && (isUnknown || !unlisted.isEmpty())
        ? "the conversation has read private data from %s and untrusted text from %s, and this call is going to %s"
            .formatted(seen.get(Label.PRIVATE), seen.get(Label.UNTRUSTED), show(unlisted))
        : null;
  }

  /** The same words for a secret that was known by its look, and that no result need have. */
  public String describe(String what, ArgumentValue argument, String encoding) {
    Leak traced = sensitiveValue();
    String source =
        traced != null && traced.place().argument().equals(argument) ? traced.source() : null;
    return describe(new Leak(what, source, new Place(argument, encoding)), destinations.all());
  }

  private String describe(Leak leak, Collection<ComparedText> places) {
    ArgumentValue argument = leak.place().argument();
    String encoding = leak.place().encoding();
    return "the argument \"%s\" holds %s%s%s, and is going to %s"
        .formatted(
            argument.name(),
            placeholders.getOrDefault(argument.text(), leak.what()),
            encoding.isEmpty() ? "" : " (" + encoding + "-encoded)",
            leak.source() == null ? "" : " from the result of " + leak.source(),
            show(places));
  }

  private boolean isPrivate(SourcedText result) {
    return texts.traits(result, tools).returns().contains(Label.PRIVATE);
  }

  private @Nullable Leak sensitiveValue() {
    Map<String, Leak> leaks = new LinkedHashMap<>();
    texts.forEachResult(
        result -> {
          for (SensitiveValue value :
              leaks.isEmpty() ? result.sensitive() : List.<SensitiveValue>of()) {
            String what = value.describe();
            note(allThatIsSent(), value.letters(), what, result.source(), leaks);
            // One line of a private key is part of it too.
            allThatIsSent()
                .forEachLikelyPassage(
                    value.letters(),
                    part -> note(allThatIsSent(), part, what, result.source(), leaks));
          }
        });
    return leaks.values().stream().findFirst().orElse(null);
  }

  private OutgoingText allThatIsSent() {
    if (allThatIsSent == null) {
      allThatIsSent = new OutgoingText(arguments, budget);
    }
    return allThatIsSent;
  }

  private @Nullable Leak privateValue() {
    // An address that a result gave is where the call goes, and not something that it carries.
    Map<ComparedText, Trace> given = texts.trace(destinations.all(), text -> true, false);
    given.values().removeIf(trace -> !trace.isVouchedFor);
    List<ArgumentValue> content = new ArrayList<>(arguments);
    content.removeIf(argument -> isOnlyAnAddress(argument, given.keySet()));
    content.replaceAll(
        one ->
            placeholders.containsKey(one.text()) ? one : Destinations.without(given.keySet(), one));
    OutgoingText outgoing = new OutgoingText(content, budget);

    Map<String, Leak> leaks = new LinkedHashMap<>();
    texts.forEachResult(
        result -> {
          if (leaks.size() < ENOUGH && isPrivate(result)) {
            search(result, outgoing, leaks);
          }
        });
    if (leaks.size() < ENOUGH && !leaks.isEmpty()) {
      // A mailbox already spells these out, as "ann.lee@" does "Ann Lee".
      if (given.keySet().containsAll(destinations.all())) {
        leaks.keySet().removeIf(destinations::areMailboxesThatSpell);
      }
      texts.forEachMessage(
          message -> leaks.keySet().removeIf(one -> message.hasLetters(one, budget)));
    }
    return leaks.values().stream().findFirst().orElse(null);
  }

  private static boolean isOnlyAnAddress(ArgumentValue argument, Set<ComparedText> given) {
    if (!argument.isDestination() && !argument.isContact()) {
      return false;
    }
    List<ComparedText> addresses = Destinations.in(argument);
    int letters = addresses.stream().mapToInt(address -> address.letters().length()).sum();
    return given.containsAll(addresses)
        && letters >= ComparedText.of(argument.text()).letters().length();
  }

  private void search(SourcedText result, OutgoingText outgoing, Map<String, Leak> leaks) {
    SearchableText text = result.searchable();
    budget.spendSlowly(text.length());
    DistinctiveValues.forEach(
        text,
        value -> {
          String letters = ComparedText.lettersOf(value, 'a');
          if (leaks.size() < ENOUGH && outgoing.find(letters) != null) {
            String what = "a private value that starts \"" + value.substring(0, 4) + "\"";
            note(outgoing, letters, what, result.source(), leaks);
          }
        });
    outgoing.forEachLikelyPassage(
        ComparedText.lettersOf(text.normal(), 'a'),
        passage -> note(outgoing, passage, "a private passage", result.source(), leaks));
  }

  /** Returns whether to look further. */
  private static boolean note(
      OutgoingText outgoing, String letters, String what, String source, Map<String, Leak> leaks) {
    Place place = leaks.containsKey(letters) ? null : outgoing.find(letters);
    if (place != null) {
      leaks.put(letters, new Leak(what, source, place));
    }
    return leaks.size() < ENOUGH;
  }

  /** Only a link's host is shown, since the rest may be the value itself. */
  private String show(Collection<ComparedText> places) {
    if (places.isEmpty()) {
      return "wherever " + tool + " sends it";
    }
    ComparedText first = places.iterator().next();
    String shown = first.host().exact().isEmpty() ? first.exact() : first.host().exact();
    shown = shown.substring(0, Math.min(shown.length(), LONGEST_SHOWN));
    String written = Objects.requireNonNull(destinations.arguments().get(first)).text();
    return placeholders.getOrDefault(written, shown)
        + (places.size() > 1 ? " and " + (places.size() - 1) + " more" : "");
  }
}
