package deliberate.internal.origin;

import deliberate.internal.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message or a result, and who said it. Not safe for many threads. */
public final class SourcedText {
  private final @Nullable String tool;
  private final long fingerprint;
  private final int length;
  private String text;
  private boolean wasLookedAt;
  private @Nullable SearchableText searchable;

  /** {@code tool} is null for the user and the system prompt. */
  public SourcedText(@Nullable String tool, String text) {
    this.tool = tool;
    this.text = text;
    length = text.length();
    // A message stays whose it was when first seen, however it is replayed.
    fingerprint =
        isMessage()
            ? Fingerprints.of(0, text)
            : Fingerprints.of(1, text) * 31 + Fingerprints.of(2, String.valueOf(tool));
  }

  /** The same for each showing of it to a model. */
  public long fingerprint() {
    return fingerprint;
  }

  @Nullable String tool() {
    return tool;
  }

  public int length() {
    return length;
  }

  /** The most heap that it takes: two forms of the text, at two bytes a character. */
  long bytes() {
    return 200 + 4L * (searchable == null ? length : searchable.length());
  }

  /**
   * A quick look, once, for the commonest case: the value is a whole string of a JSON result, as it
   * is written. False says nothing.
   */
  boolean hasPlainField(ComparedText value) {
    if (wasLookedAt || isMessage() || value.letters().isEmpty()) {
      return false;
    }
    wasLookedAt = true;
    return Json.stringsOfLength(text, value.exact().length()).stream()
        .anyMatch(
            field -> field.equalsIgnoreCase(value.exact()) && ComparedText.of(field).equals(value));
  }

  SearchableText searchable() {
    if (searchable == null) {
      searchable =
          isMessage() ? new SearchableText(List.of(), text) : ResultFields.searchable(text);
      text = "";
    }
    return searchable;
  }

  private boolean isMessage() {
    return tool == null || tool.equals(ConversationTexts.RETRIEVAL);
  }
}
