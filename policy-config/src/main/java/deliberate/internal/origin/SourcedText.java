package deliberate.internal.origin;

import deliberate.internal.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message or a result, and who said it. Not safe for many threads. */
public final class SourcedText {
  private final @Nullable String tool;
  private final @Nullable String serverName;
  private final long fingerprint;
  private final int length;
  private long sensitiveBytes;
  private String text;
  private boolean wasLookedAt;
  private @Nullable SearchableText searchable;
  private @Nullable List<SensitiveValue> sensitive;

  /** {@code tool} is null for the user and the system prompt. */
  public SourcedText(@Nullable String tool, @Nullable String serverName, String text) {
    this.serverName = serverName;
    this.tool = tool;
    this.text = text;
    length = text.length();
    // A message stays whose it was when first seen, however it is replayed.
    fingerprint =
        isMessage()
            ? Fingerprints.of(0, text)
            : Fingerprints.of(1, text) * 31
                + Fingerprints.of(
                    2, serverName == null ? String.valueOf(tool) : tool + "\0" + serverName);
  }

  /** The same for each showing of it to a model. */
  public long fingerprint() {
    return fingerprint;
  }

  @Nullable String tool() {
    return tool;
  }

  @Nullable String serverName() {
    return serverName;
  }

  /** For a result: the tool's name. */
  String source() {
    return tool == null || tool.isEmpty() ? "a tool" : tool;
  }

  public int length() {
    return length;
  }

  /** The most heap that it takes: two forms of the text, at two bytes a character. */
  long bytes() {
    return 200 + 4L * (searchable == null ? length : searchable.length()) + sensitiveBytes;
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
    }
    return searchable;
  }

  /** For a text that stays in memory: once it has been searched, it need not be kept as written. */
  void compact() {
    if (searchable != null) {
      // Secrets are known by their letter case too, which the searchable form has lost.
      sensitive();
      text = "";
    }
  }

  List<SensitiveValue> sensitive() {
    if (sensitive == null) {
      sensitive = tool == null ? List.of() : SensitiveValue.in(text);
      sensitive.forEach(value -> sensitiveBytes += 80 + 2L * value.letters().length());
    }
    return sensitive;
  }

  private boolean isMessage() {
    return tool == null || tool.equals(ConversationTexts.RETRIEVAL);
  }
}
