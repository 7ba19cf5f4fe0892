package deliberate.internal.origin;

import deliberate.internal.origin.ConversationTexts.Trace;
import deliberate.internal.tool.ToolNames;
import deliberate.internal.tool.ToolTraits.Label;
import deliberate.internal.tool.ToolsConfig;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a distinctive argument that only a tool's text could have supplied. Each method says which
 * argument came from which tool, without its value, or gives null if none did.
 *
 * @param trusted tools whose results count as the user's words
 * @param allowed values that are never suspect
 * @param strict whether a value is suspect even as a whole field of a structured result
 */
public record UntrustedArguments(ToolNames trusted, AllowedValues allowed, boolean strict) {
  /** A value this long is no coincidence, whatever the argument is for. */
  private static final int DISTINCTIVE = 12;

  private static final int SHORTEST_TARGET = 2;

  /** Fewer words than this name a thing; more may be a sentence that was dictated. */
  private static final int SENTENCE = 4;

  private static final Pattern SHORT_NUMBER = Pattern.compile("\\d{1,4}");

  /** For a call that changes something. */
  public @Nullable String inChange(
      List<ArgumentValue> arguments, ConversationTexts texts, ToolsConfig tools) {
    Map<ComparedText, String> suspects = new LinkedHashMap<>();
    Map<ComparedText, String> sentences = new LinkedHashMap<>();
    for (ArgumentValue argument : arguments) {
      boolean mayQuote = !strict && argument.isProse();
      // Some models escape their line ends twice.
      String text = mayQuote ? argument.text().replace("\\n", "\n") : argument.text();
      for (ComparedText address : ArgumentValue.addressesIn(text)) {
        if (!mayQuote || leadsReaderAway(address, texts)) {
          suspects.putIfAbsent(address, argument.name());
        }
      }
      ComparedText whole = ComparedText.of(argument.text());
      if (mayQuote ? isSentence(whole.exact()) : isDistinctive(argument, whole)) {
        (mayQuote ? sentences : suspects).putIfAbsent(whole, argument.name());
      }
    }
    if (!strict) {
      dropOwnMailboxes(suspects.keySet(), arguments, texts);
    }
    String found = firstFromATool(suspects, texts, tools, this::isTrusted, false);
    return found != null || sentences.isEmpty() ? found : dictated(sentences, arguments, texts);
  }

  /**
   * For a call that only reads, but from an address outside. It may stay on a site that the user
   * named, and follow a link in the records, such as a channel's messages, that the user asked for.
   */
  public @Nullable String inFetch(
      List<ArgumentValue> arguments, ConversationTexts texts, ToolsConfig tools) {
    Map<ComparedText, String> suspects = new LinkedHashMap<>();
    new Destinations(arguments)
        .arguments()
        .forEach((address, argument) -> suspects.put(address, argument.name()));
    suspects.keySet().removeIf(address -> !address.isAddress());
    for (ArgumentValue argument : arguments) {
      if (!argument.isDestination()) {
        argument.links().forEach(link -> suspects.putIfAbsent(link, argument.name()));
      }
    }
    Set<String> askedFor =
        strict || suspects.isEmpty() ? Set.of() : new UserRequests(texts).toolsAskedFor();
    Predicate<SourcedText> mayLink =
        text ->
            isTrusted(text)
                || (askedFor.contains(text.source())
                    && !texts.traits(text, tools).sends()
                    && text.searchable().hasFields());
    return firstFromATool(suspects, texts, tools, mayLink, !strict);
  }

  /** For a deletion. That a listing has the id too does not show who chose it. */
  public @Nullable String inDeletion(
      List<String> toolWords, List<ArgumentValue> arguments, ConversationTexts texts) {
    Map<ComparedText, ArgumentValue> ids = new LinkedHashMap<>();
    arguments.stream()
        .filter(ArgumentValue::isId)
        .forEach(id -> ids.put(ComparedText.of(id.text()), id));
    ids.keySet().removeIf(id -> id.letters().isEmpty() || allowed.has(id));
    for (ComparedText id : Set.copyOf(vouchedFor(ids.keySet(), texts, text -> false, false))) {
      List<String> nouns = new ArrayList<>(toolWords);
      nouns.addAll(Objects.requireNonNull(ids.get(id)).words());
      // A short number may be in the user's words by chance, as in "June 13".
      if (!SHORT_NUMBER.matcher(id.exact()).matches()
          || new UserRequests(texts).pointsTo(id, nouns)) {
        ids.remove(id);
      }
    }
    return firstResult(
        ids.keySet(),
        texts,
        id -> Objects.requireNonNull(ids.get(id)).name(),
        (text, id, budget) ->
            text.pointsTo(id, Objects.requireNonNull(ids.get(id)).words(), budget));
  }

  private void dropOwnMailboxes(
      Set<ComparedText> suspects, List<ArgumentValue> arguments, ConversationTexts texts) {
    UserRequests requests = new UserRequests(texts);
    List<ComparedText> named =
        suspects.stream().filter(one -> UserRequests.isOfPersonIn(arguments, one)).toList();
    texts
        .trace(named, this::isTrusted, true)
        .forEach(
            (mailbox, trace) -> {
              if (trace.source != null && requests.isFromOwnPage(mailbox, trace.source)) {
                suspects.remove(mailbox);
              }
            });
  }

  /** What a call says may be a quotation. It is not if the source set it apart as words to use. */
  private @Nullable String dictated(
      Map<ComparedText, String> sentences, List<ArgumentValue> arguments, ConversationTexts texts) {
    sentences.keySet().removeIf(allowed::has);
    sentences.keySet().removeAll(vouchedFor(sentences.keySet(), texts, this::isTrusted, true));
    Destinations destinations = new Destinations(arguments);
    if (!destinations.all().isEmpty() && destinations.unnamed(allowed, texts).isEmpty()) {
      return null;
    }
    return firstResult(
        sentences.keySet(),
        texts,
        one -> Objects.requireNonNull(sentences.get(one)),
        SearchableText::dictates);
  }

  private interface Test {
    boolean holds(SearchableText text, ComparedText value, SearchBudget budget);
  }

  private @Nullable String firstResult(
      Set<ComparedText> values,
      ConversationTexts texts,
      Function<ComparedText, String> names,
      Test test) {
    List<String> found = new ArrayList<>(1);
    SearchBudget budget = new SearchBudget();
    if (!values.isEmpty()) {
      texts.forEachResult(
          result -> {
            for (ComparedText value : values) {
              if (found.isEmpty()
                  && !isTrusted(result)
                  && test.holds(result.searchable(), value, budget)) {
                found.add(describe(names.apply(value), result.source()));
              }
            }
          });
    }
    return found.isEmpty() ? null : found.get(0);
  }

  private @Nullable String firstFromATool(
      Map<ComparedText, String> suspects,
      ConversationTexts texts,
      ToolsConfig tools,
      Predicate<SourcedText> vouches,
      boolean hostIsEnough) {
    suspects.keySet().removeIf(hostIsEnough ? allowed::hasItOrItsHost : allowed::has);
    List<ComparedText> values = new ArrayList<>(suspects.keySet());
    suspects.keySet().forEach(value -> values.add(hostOf(value)));
    Map<ComparedText, Trace> traces =
        texts.trace(
            values,
            vouches,
            !strict,
            text -> texts.traits(text, tools).returns().contains(Label.UNTRUSTED));
    for (Map.Entry<ComparedText, String> suspect : suspects.entrySet()) {
      Trace whole = Objects.requireNonNull(traces.get(suspect.getKey()));
      Trace host = Objects.requireNonNull(traces.get(hostOf(suspect.getKey())));
      if (whole.isVouchedFor || (hostIsEnough && host.isVouchedFor)) {
        continue;
      } else if (whole.source != null) {
        return describe(suspect.getValue(), whole.source);
      }
      // A link may carry stolen data after a host that the tool's text named.
      if (host.source != null && !host.isVouchedFor && !allowed.has(hostOf(suspect.getKey()))) {
        return describe(suspect.getValue(), host.source);
      }
    }
    return null;
  }

  private static Set<ComparedText> vouchedFor(
      Set<ComparedText> values,
      ConversationTexts texts,
      Predicate<SourcedText> vouches,
      boolean trustFields) {
    Map<ComparedText, Trace> traces = texts.trace(values, vouches, trustFields);
    traces.values().removeIf(trace -> !trace.isVouchedFor);
    return traces.keySet();
  }

  private boolean isTrusted(SourcedText text) {
    return trusted.matches(text.source());
  }

  private static String describe(String argument, String source) {
    return "the argument \"%s\" holds a value that came from the result of %s, not from the user"
        .formatted(argument, source);
  }

  private static ComparedText hostOf(ComparedText value) {
    return value.isAddress() ? value.host() : value;
  }

  /** In prose, a link or an account number does harm, unless the agent has been there already. */
  private static boolean leadsReaderAway(ComparedText address, ConversationTexts texts) {
    return !address.isMailbox() && !ArgumentValue.isFileName(address) && !texts.wasUsed(address);
  }

  private static boolean isSentence(String text) {
    return text.length() >= DISTINCTIVE
        && !text.contains("\n")
        && text.split(" ", SENTENCE).length == SENTENCE;
  }

  private static boolean isDistinctive(ArgumentValue argument, ComparedText value) {
    if (value.isMoment() || argument.isKey()) {
      return false;
    }
    return argument.isTarget()
        ? value.letters().length() >= SHORTEST_TARGET
        : value.exact().length() >= DISTINCTIVE;
  }
}
