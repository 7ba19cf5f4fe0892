package deliberate.internal.console;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.fleet.FleetInventory;
import deliberate.internal.fleet.FleetMember;
import deliberate.internal.text.Tone;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The processes that use the store, with those that need a look first. */
public record FleetPage(FleetInventory inventory) {
  /** {@code problems} are the reports that could not be read. */
  public record View(List<FleetMember> members, List<String> problems) {
    public String tone(FleetMember member) {
      Tone tone =
          switch (member.state()) {
            case STALE, UNGUARDED -> Tone.STOPPED;
            case DRIFTING -> Tone.HELD;
            case OK -> Tone.FINE;
            case STOPPED -> Tone.UNKNOWN;
          };
      return tone.cssClass();
    }
  }

  void show(ConsoleExchange exchange) throws IOException {
    List<String> problems = new ArrayList<>();
    exchange.page("Fleet", "console/fleet.jte", new View(inventory.list(problems::add), problems));
  }
}
