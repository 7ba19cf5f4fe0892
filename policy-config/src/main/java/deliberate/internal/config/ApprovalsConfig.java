package deliberate.internal.config;

import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The {@code approvals:} section. {@code waitFor} is its {@code wait}. */
public record ApprovalsConfig(
    @Nullable String assignee,
    Duration waitFor,
    Duration expires,
    boolean cli,
    @Nullable Webhook webhook) {

  /** Where approval events are posted. */
  public record Webhook(URI url, @Nullable String secret) {
    /** Leaves both out: a URL may hold a token. */
    @Override
    public String toString() {
      return "Webhook[hidden]";
    }
  }
}
