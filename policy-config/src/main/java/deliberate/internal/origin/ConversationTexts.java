package deliberate.internal.origin;

import deliberate.internal.tool.ToolTraits;
import deliberate.internal.tool.ToolsConfig;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the user and each tool have said in one conversation. Not safe for many threads. */
public final class ConversationTexts {
  /**
   * Stands for a tool's name where a framework retrieved the text. Models' tools have no spaces.
   */
  public static final String RETRIEVAL = "document retrieval";

  /** How many characters one conversation's messages and results may come to. */
  public static final int MAX_CHARS = 64_000_000;

  private static final int MAX_TEXTS = 100_000;
  private static final int MAX_ADDRESS = 2048;
  private static final int MAX_ADDRESSES = 20_000;

  private final Fingerprints known = new Fingerprints();
  private final Fingerprints addresses = new Fingerprints();
  private final GivenValues given = new GivenValues();
  private final SourceTools sources = new SourceTools();
  private final List<SourcedText> kept = new ArrayList<>();
  private @Nullable Consumer<Consumer<SourcedText>> elsewhere;
  private long keptBytes;
  private long chars;
  private boolean overflowed;

  /** What the conversation says of one value. */
  static final class Trace {
    boolean isVouchedFor;

    /** The first tool that is not trusted and that mentions it. */
    @Nullable String source;

    /** Whether that tool returns an outsider's text, which gave the value as one to use. */
    boolean isPlanted;
  }

  /** Whether adding the text with this fingerprint would change nothing. */
  public boolean has(long fingerprint) {
    return overflowed || known.contains(fingerprint);
  }

  public void add(SourcedText text) {
    if (overflowed || !known.add(text.fingerprint())) {
      return;
    }
    String tool = text.tool();
    if (tool != null) {
      sources.returned(tool, text.serverName(), text.length() == 0);
    }
    chars += text.length();
    if (chars > MAX_CHARS || known.size() > MAX_TEXTS) {
      overflow();
    } else if (elsewhere == null) {
      kept.add(text);
      keptBytes += text.bytes();
    }
  }

  /** Notes a text whose {@link TextParts} have been added in its place. */
  public void addedInParts(long fingerprint) {
    known.add(fingerprint);
  }

  /** Notes that some text was too much to keep. */
  public void overflow() {
    overflowed = true;
    kept.clear();
    keptBytes = 0;
  }

  /** Lets go of the texts. From now on, a search has them handed over one at a time. */
  public void readFrom(Consumer<Consumer<SourcedText>> texts) {
    elsewhere = texts;
    kept.clear();
    keptBytes = 0;
  }

  /** The most heap that it takes. */
  public long bytes() {
    return 500
        + keptBytes
        + sources.bytes()
        + given.bytes()
        + 24L * (known.size() + addresses.size());
  }

  /** Notes the addresses that were whole arguments of a call that succeeded. */
  public void succeeded(
      String tool, @Nullable String serverName, Map<String, @Nullable Object> arguments) {
    sources.succeeded(tool, serverName, arguments);
    for (Object argument : arguments.values()) {
      if (argument instanceof String text
          && text.length() <= MAX_ADDRESS
          && addresses.size() < MAX_ADDRESSES) {
        ComparedText value = ComparedText.of(text);
        if (value.isAddress()) {
          addresses.add(Fingerprints.of(0, value.exact()));
          addresses.add(Fingerprints.of(0, value.host().exact()));
        }
      }
    }
  }

  /** Notes a call that ran, however it ended. */
  public void ran(String tool, Map<String, @Nullable Object> arguments) {
    given.add(tool, arguments);
  }

  public void refused(String tool) {
    sources.refused(tool);
  }

  /** The labels of the results that the conversation has read, each with a tool that gave it. */
  public Map<ToolTraits.Label, String> seen(ToolsConfig tools) {
    return sources.seen(tools);
  }

  /** Those of the tool that gave a result. */
  ToolTraits traits(SourcedText result, ToolsConfig tools) {
    return sources.traits(Objects.requireNonNullElse(result.tool(), ""), tools);
  }

  Map<String, Set<String>> earlierArguments() {
    return sources.arguments();
  }

  boolean wasUsed(ComparedText address) {
    return addresses.contains(Fingerprints.of(0, address.exact()));
  }

  /** Whether some text was too much to keep, so that no answer can be relied on. */
  public boolean overflowed() {
    return overflowed;
  }

  /** {@code user}, {@code tool} or {@code unknown}. */
  public String of(String text) {
    ComparedText value = ComparedText.of(text);
    Trace trace = trace(List.of(value), result -> false, false).getOrDefault(value, new Trace());
    return trace.isVouchedFor ? "user" : trace.source == null ? "unknown" : "tool";
  }

  /**
   * Looks for all of a call's values in one pass. A value is vouched for if the user or a trusted
   * tool gave it or, with {@code trustFields}, if a result had it as a whole field.
   */
  Map<ComparedText, Trace> trace(
      Collection<ComparedText> values, Predicate<SourcedText> trusted, boolean trustFields) {
    return trace(values, trusted, trustFields, text -> false);
  }

  /** A value that an outsider's text gave gains no trust from a tool that was called with it. */
  Map<ComparedText, Trace> trace(
      Collection<ComparedText> values,
      Predicate<SourcedText> trusted,
      boolean trustFields,
      Predicate<SourcedText> isOutsiders) {
    Map<ComparedText, Trace> traces = new HashMap<>();
    values.forEach(value -> traces.put(value, new Trace()));
    if (traces.isEmpty()) {
      return traces;
    }
    Map<ComparedText, Trace> open = new HashMap<>(traces);
    SearchBudget budget = new SearchBudget();
    Consumer<SourcedText> search =
        text -> {
          String tool = text.tool();
          boolean isTrusted = tool == null || trusted.test(text);
          for (var entries = open.entrySet().iterator(); entries.hasNext(); ) {
            var entry = entries.next();
            ComparedText value = entry.getKey();
            Trace trace = entry.getValue();
            boolean fieldCounts =
                trustFields && !(trace.isPlanted && tool != null && given.mayHave(tool, value));
            if (fieldCounts && text.hasPlainField(value)) {
              trace.isVouchedFor = true;
              entries.remove();
              continue;
            }
            SearchableText searched = text.searchable();
            if (!searched.mentions(value, budget)) {
              continue;
            }
            if ((isTrusted && searched.states(value, budget))
                || (fieldCounts && searched.hasField(value, budget))) {
              trace.isVouchedFor = true;
              entries.remove();
            } else if (!isTrusted && trace.source == null) {
              trace.source = tool;
              trace.isPlanted =
                  isOutsiders.test(text)
                      && (value.isAddress()
                          || value.isAccount()
                          || searched.dictates(value, budget));
            }
          }
        };
    if (elsewhere != null && !open.isEmpty()) {
      elsewhere.accept(search);
    }
    // The user's words come first: results need no search for a value that the user gave.
    kept.stream().filter(text -> text.tool() == null).forEach(search);
    kept.stream().filter(text -> text.tool() != null && !open.isEmpty()).forEach(search);
    compact();
    return traces;
  }

  /** Gives what the user and the system prompt said. */
  void forEachMessage(Consumer<SearchableText> action) {
    forEach(text -> text.tool() == null, text -> action.accept(text.searchable()));
  }

  void forEachResult(Consumer<SourcedText> action) {
    forEach(text -> text.tool() != null, action);
  }

  private void forEach(Predicate<SourcedText> wanted, Consumer<SourcedText> action) {
    if (elsewhere != null) {
      elsewhere.accept(text -> Optional.of(text).filter(wanted).ifPresent(action));
    }
    kept.stream().filter(wanted).forEach(action);
    compact();
  }

  private void compact() {
    kept.forEach(SourcedText::compact);
    keptBytes = kept.stream().mapToLong(SourcedText::bytes).sum();
  }
}
