package deliberate.internal.agent.openai.hook;

import deliberate.internal.adapter.ModelRequest;
import org.jspecify.annotations.Nullable;

/** The roles of messages, which both APIs share. */
final class OpenAiRoles {
  private OpenAiRoles() {}

  /** Adds a message that is no call or result. */
  static void message(ModelRequest request, @Nullable String role, String text) {
    if ("assistant".equals(role)) {
      request.answer();
    } else if ("user".equals(role)) {
      request.user(text);
    } else if (role != null && !role.equals("function")) {
      request.system(text);
    }
  }
}
