package deliberate.internal.cli.approvals;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.engine.StoreServices;
import deliberate.internal.fleet.FleetMember;
import deliberate.internal.fleet.ProcessStatus;
import deliberate.internal.journal.format.Timestamps;
import deliberate.internal.json.Json;
import deliberate.internal.text.ReadableNumbers;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lists the processes that use the store, with those that need a look first. */
public final class FleetCommand extends BaseCommand {
  private static final List<String> HEADINGS =
      List.of(
          "STATE",
          "SERVICE",
          "HOST",
          "PID",
          "VERSION",
          "POLICY",
          "MODE",
          "UNGUARDED",
          "LAST SEEN (UTC)",
          "HOOKED");

  @Override
  public Integer call() {
    StoreServices store = context.engine().store();
    List<FleetMember> members = store.inventory().list(terminal::notice);
    if (context.json()) {
      members.forEach(member -> terminal.json(json(member)));
    } else if (members.isEmpty()) {
      terminal.line("No process has reported to " + store.inventory().store().location() + ".");
    } else {
      printTable(members);
    }
    return OK;
  }

  private static Map<String, @Nullable Object> json(FleetMember member) {
    ProcessStatus status = member.status();
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("service", status.service());
    json.putAll(
        Json.object(
            "host", status.host(),
            "version", status.version(),
            "policy_digest", status.policyDigest(),
            "mode", status.mode(),
            "hooked", status.hooked(),
            "unguarded", status.unguardedCalls(),
            "last_seen", Timestamps.format(member.lastSeen()),
            "state", member.state().word(),
            "findings", member.findings(),
            "events_dropped", status.eventsDropped(),
            "program", status.program(),
            "pid", status.pid(),
            "started", Timestamps.format(member.started())));
    return json;
  }

  private void printTable(List<FleetMember> members) {
    int[] widths = HEADINGS.stream().mapToInt(String::length).toArray();
    for (FleetMember member : members) {
      List<String> cells = cells(member);
      Arrays.setAll(widths, i -> Math.max(widths[i], cells.get(i).length()));
    }
    terminal.line(TextStyle.FAINT, row(HEADINGS, widths));
    for (FleetMember member : members) {
      terminal.line(row(cells(member), widths));
      member.findings().forEach(finding -> terminal.line(TextStyle.WARNING, "  " + finding));
    }
  }

  private static List<String> cells(FleetMember member) {
    ProcessStatus status = member.status();
    return List.of(
        member.state().word(),
        status.name(),
        status.host(),
        Long.toString(status.pid()),
        status.version(),
        member.shortDigest(),
        status.mode(),
        Long.toString(status.unguardedCalls()),
        ReadableNumbers.time(member.lastSeen()),
        status.hooked().isEmpty() ? "none" : member.hookedText());
  }

  private static String row(List<String> cells, int[] widths) {
    return IntStream.range(0, cells.size())
        .mapToObj(i -> ReadableNumbers.pad(cells.get(i), widths[i] + 2))
        .collect(Collectors.joining())
        .stripTrailing();
  }
}
