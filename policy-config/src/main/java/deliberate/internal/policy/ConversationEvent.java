package deliberate.internal.policy;

import deliberate.internal.origin.SourcedText;
import deliberate.internal.pack.MadeFiles;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that happened in a conversation and that a later rule may ask about. */
public sealed interface ConversationEvent {
  /**
   * A call; {@code status} is its {@code outcome_status}.
   *
   * @param serverName the tool's name on its server, if that is another
   * @param id set for a call that is told of twice: as it starts, and as it ends
   */
  record Called(
      String tool,
      @Nullable String serverName,
      Map<String, @Nullable Object> args,
      String status,
      @Nullable String id)
      implements ConversationEvent {
    public Called(String tool, Map<String, @Nullable Object> args, String status) {
      this(tool, null, args, status, null);
    }
  }

  /** A call that succeeded has made or moved files. */
  record Wrote(MadeFiles files) implements ConversationEvent {}

  /** Text from the user or the system prompt. */
  record Told(String text) implements ConversationEvent {}

  /** A tool's result, as the model was shown it. */
  record Returned(String tool, @Nullable String serverName, String text)
      implements ConversationEvent {
    public Returned(String tool, String text) {
      this(tool, null, text);
    }

    /** Says that a tool has run, so that its labels count whatever becomes of its result. */
    public static Returned started(String tool, @Nullable String serverName) {
      return new Returned(tool, serverName, "");
    }
  }

  /** A message or result that was too long to keep, so that no value can be traced any more. */
  record TooLong() implements ConversationEvent {}

  /** Null unless this is a message or a result. */
  default @Nullable SourcedText sourcedText() {
    if (this instanceof Returned result) {
      return new SourcedText(result.tool(), result.serverName(), result.text());
    }
    return this instanceof Told told ? new SourcedText(null, null, told.text()) : null;
  }
}
