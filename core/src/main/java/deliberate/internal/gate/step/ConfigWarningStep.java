package deliberate.internal.gate.step;

import deliberate.api.Principal;
import deliberate.api.Refusal;
import deliberate.internal.config.Config;
import deliberate.internal.config.IdentityConfig;
import deliberate.internal.config.NamedTools;
import deliberate.internal.notice.Notices;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Warns of slips in a valid config that only a call can show. */
public final class ConfigWarningStep implements Step {
  // Names come from models, so what is remembered of them is bounded.
  private static final int MAX_TOOLS = 500;
  private static final int MAX_NAME = 128;

  /** The tools that have been checked against one config. */
  private record Checked(Config config, NamedTools named, Set<String> tools) {}

  private final Notices notices;
  private volatile @Nullable Checked checked;

  public ConfigWarningStep(Notices notices) {
    this.notices = notices;
  }

  @Override
  public @Nullable Refusal before(GatedCall call) {
    Config config = call.policy().config();
    warnOfMisspelling(call.tool(), call.call().serverName(), checkedAgainst(config));
    warnOfMissingIdentity(config.identity().id(), call.scope().principal());
    return null;
  }

  @SuppressWarnings("ReferenceEquality")
  private Checked checkedAgainst(Config config) {
    Checked known = checked;
    if (known == null || known.config() != config) {
      known = new Checked(config, new NamedTools(config), ConcurrentHashMap.newKeySet());
      checked = known;
    }
    return known;
  }

  private void warnOfMisspelling(String tool, @Nullable String serverName, Checked known) {
    Set<String> seen = known.tools();
    if (!seen.contains(tool)
        && tool.length() <= MAX_NAME
        && seen.size() < MAX_TOOLS
        && seen.add(tool)) {
      if (serverName != null && serverName.length() <= MAX_NAME) {
        seen.add(serverName);
      }
      for (String misspelling : known.named().misspellingsOf(tool, seen)) {
        notices.warnOnce(misspelling, misspelling);
      }
    }
  }

  private void warnOfMissingIdentity(
      IdentityConfig.@Nullable Source id, @Nullable Principal principal) {
    if (id != null && (principal == null || principal.id() == null)) {
      String warning =
          "a call came with no value under \"%s\", where identity.id looks; check that name, since"
              + " nothing keeps an unknown requester from approving their own call";
      notices.warnOnce("identity", warning.formatted(id.name()));
    }
  }
}
