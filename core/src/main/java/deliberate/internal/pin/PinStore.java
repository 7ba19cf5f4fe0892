package deliberate.internal.pin;

import deliberate.internal.call.McpServer;
import deliberate.internal.event.EventRecorder;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.journal.format.RecordContext;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.store.Store;
import deliberate.internal.store.Transaction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The pins' documents. Of all the processes that see a change, one records its event. */
public record PinStore(Store store, EventRecorder recorder) {
  private static final String FOLDER = "tool-pins";

  private record Update(@Nullable ToolPin before, ToolPin after) {}

  public List<ToolPin> all() {
    List<ToolPin> pins = new ArrayList<>();
    store.forEach(FOLDER, (name, stored) -> pins.add(ToolPin.parse(FOLDER + "/" + name, stored)));
    pins.sort(
        Comparator.comparing((ToolPin pin) -> pin.server().id()).thenComparing(ToolPin::tool));
    return pins;
  }

  /** Pins the definition that this pin saw. False if the server has changed it again since. */
  public boolean accept(ToolPin shown, String by, @Nullable String reason) {
    Update update =
        update(
            shown, now -> now.seen().digest().equals(shown.seen().digest()) ? now.accepted() : now);
    if (!update.after().pinned().digest().equals(shown.seen().digest())) {
      return false;
    }
    if (update.before() != null && update.before().isChanged()) {
      record("tool_accepted", "accept the new definition of " + shown.tool(), by, shown, reason);
    }
    return true;
  }

  @Nullable ToolPin find(McpServer.Address server, String tool) {
    String key = key(server, tool);
    String stored = store.get(key);
    return stored == null ? null : ToolPin.parse(key, stored);
  }

  /** Notes that a server has listed a tool. */
  ToolPin see(McpServer.Address server, String serverName, String tool, ToolDefinition listed) {
    ToolPin known = find(server, tool);
    if (known != null
        && known.seen().digest().equals(listed.digest())
        && (serverName.isEmpty() || known.serverName().equals(serverName))) {
      return known;
    }
    var atFirstSight = new ToolPin(server, serverName, tool, listed.digest(), listed, listed);
    Update update = update(atFirstSight, now -> now.listedAs(serverName, listed));
    ToolPin pin = update.after();
    if (update.before() != null && !update.before().seen().digest().equals(listed.digest())) {
      String how = pin.isChanged() ? "change" : "restore";
      record("tool_changed", how + " the definition of " + tool, server.label(), pin, null);
    }
    return pin;
  }

  private Update update(ToolPin ifAbsent, UnaryOperator<ToolPin> change) {
    String key = key(ifAbsent.server(), ifAbsent.tool());
    return store.transact(
        (Transaction transaction) -> {
          String stored = transaction.get(key);
          ToolPin before = stored == null ? null : ToolPin.parse(key, stored);
          ToolPin after = change.apply(before == null ? ifAbsent : before);
          transaction.put(key, after.toJson(), null);
          transaction.makeDurable();
          return new Update(before, after);
        });
  }

  private void record(String type, String action, String by, ToolPin pin, @Nullable String reason) {
    Fork line = recorder.line(new RecordContext(action, null, null));
    recorder.record(
        line.event(type, action, by, false).section("definition", pin.describe()), reason);
  }

  private static String key(McpServer.Address server, String tool) {
    return FOLDER + "/" + Sha256.hex(server.id() + tool);
  }
}
