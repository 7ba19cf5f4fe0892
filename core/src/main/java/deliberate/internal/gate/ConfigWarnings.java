package deliberate.internal.gate;

import deliberate.api.Principal;
import deliberate.internal.config.Config;
import deliberate.internal.config.IdentityConfig;
import deliberate.internal.config.NamedTools;
import deliberate.internal.notice.Notices;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Warns of slips in a valid config that only a call can show. */
final class ConfigWarnings {
  // Names come from models, so what is remembered of them is bounded.
  private static final int MAX_TOOLS = 500;
  private static final int MAX_NAME = 128;

  private final NamedTools named;
  private final IdentityConfig.@Nullable Source id;
  private final Notices notices;
  private final Set<String> seen = ConcurrentHashMap.newKeySet();

  ConfigWarnings(Config config, Notices notices) {
    this.named = new NamedTools(config);
    this.id = config.identity().id();
    this.notices = notices;
  }

  void see(String tool, @Nullable Principal principal) {
    if (!seen.contains(tool)
        && tool.length() <= MAX_NAME
        && seen.size() < MAX_TOOLS
        && seen.add(tool)) {
      String misspelling = named.misspelling(tool);
      if (misspelling != null) {
        notices.warnOnce("tool " + tool, misspelling);
      }
    }
    if (id != null && (principal == null || principal.id() == null)) {
      notices.warnOnce(
          "identity",
          "a call came with no value under \""
              + id.name()
              + "\", where identity.id looks; check that name, since nothing keeps an unknown"
              + " requester from approving their own call");
    }
  }
}
