package deliberate.internal.origin;

import deliberate.internal.tool.ToolNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the user and each tool have said in one conversation. Not safe for many threads. */
public final class ConversationTexts {
  /**
   * Stands for a tool's name where a framework retrieved the text. Models' tools have no spaces.
   */
  public static final String RETRIEVAL = "document retrieval";

  private static final int MAX_FINGERPRINTS = 1_500_000;
  private static final int MAX_TEXT = 4 << 20;
  private static final int MAX_TOOLS = 512;
  private static final int MAX_ADDRESS = 2048;
  private static final int MAX_ADDRESSES = 20_000;

  private final Fingerprints texts = new Fingerprints();
  private final Fingerprints addresses = new Fingerprints();
  private final TextIndex user = new TextIndex();
  private final Map<String, TextIndex> tools = new LinkedHashMap<>();
  private int indexed;
  private boolean overflowed;

  /** Adds text from the user or the system prompt, and says whether that changed anything. */
  public boolean told(String text) {
    return addMessage(user, text);
  }

  /** Whether this user or system message is here already, as the user's or as retrieved. */
  public boolean hasMessage(String text) {
    return overflowed || texts.contains(Fingerprints.of(0, text));
  }

  /** A message stays whose it was when first seen, however it is replayed. */
  private boolean addMessage(TextIndex source, String text) {
    if (overflowed || !texts.add(Fingerprints.of(0, text))) {
      return false;
    }
    index(source, text, List.of());
    return true;
  }

  /** Adds a tool's result, and says whether that changed anything. */
  public boolean returned(String tool, String text) {
    if (tool.equals(RETRIEVAL)) {
      return addMessage(tools.computeIfAbsent(tool, unused -> new TextIndex()), text);
    }
    if (overflowed || !texts.add(Fingerprints.of(1, text) * 31 + Fingerprints.of(2, tool))) {
      return false;
    }
    TextIndex index = tools.computeIfAbsent(tool, unused -> new TextIndex());
    index(index, text, text.length() > MAX_TEXT ? List.of() : ResultFields.fields(text));
    return true;
  }

  /** Notes the addresses that were whole arguments of a call that succeeded. */
  public void used(Map<String, @Nullable Object> arguments) {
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
    if (user.states(value)) {
      return "user";
    }
    return tools.values().stream().anyMatch(tool -> tool.mentions(value)) ? "tool" : "unknown";
  }

  /** Whether the user or a trusted tool gave the value, or a result had it as a whole field. */
  boolean vouchesFor(ComparedText value, ToolNames trusted, boolean trustFields) {
    for (Map.Entry<String, TextIndex> tool : tools.entrySet()) {
      TextIndex index = tool.getValue();
      if ((trustFields && index.hasField(value))
          || (trusted.matches(tool.getKey()) && index.states(value))) {
        return true;
      }
    }
    return user.states(value);
  }

  @Nullable String toolThatMentions(ComparedText value, ToolNames except) {
    for (Map.Entry<String, TextIndex> tool : tools.entrySet()) {
      if (!except.matches(tool.getKey()) && tool.getValue().mentions(value)) {
        return tool.getKey();
      }
    }
    return null;
  }

  private void index(TextIndex index, String text, List<String> fields) {
    int before = index.size();
    int most = before + MAX_FINGERPRINTS - indexed - texts.size();
    if (fields.isEmpty() && text.length() <= MAX_TEXT) {
      index.addText(text, most);
    }
    for (int i = 0; i < fields.size() && index.size() <= most; i++) {
      index.addField(fields.get(i));
      index.addText(fields.get(i), most);
    }
    if (!fields.isEmpty()
        && (text.indexOf('#') >= 0 || text.indexOf('&') >= 0 || text.contains("<<"))) {
      // The model also reads YAML's comments, anchors and overridden keys, which are in no field.
      index.addText(text, most);
    }
    indexed += index.size() - before;
    overflowed = index.size() > most || text.length() > MAX_TEXT || tools.size() > MAX_TOOLS;
    if (overflowed) {
      tools.clear();
    }
  }
}
