package deliberate.internal.console;

import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.config.Config;
import deliberate.internal.fleet.FleetInventory;
import deliberate.internal.halt.HaltControl;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.link.EngineApi;
import deliberate.internal.notice.Notices;
import deliberate.internal.record.RunSource;
import deliberate.internal.session.SessionStore;
import deliberate.internal.slack.SlackApp;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the console shows and acts on. Whoever starts the console still owns these.
 *
 * @param storeLocation where the approvals and the halt switch are kept, as people name it
 * @param api through which the pages on decisions read theirs
 */
public record ConsoleParts(
    Supplier<Config> inForce,
    RunSource runs,
    ApprovalInbox inbox,
    @Nullable SlackApp slack,
    HaltControl halts,
    SessionStore sessions,
    FleetInventory inventory,
    Ledger ledger,
    String storeLocation,
    EngineApi api,
    Notices notices) {
  /** The config as it is now. A reload changes its users. */
  public Config config() {
    return inForce.get();
  }
}
