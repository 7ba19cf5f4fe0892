package deliberate.internal.console;

import deliberate.internal.audit.LedgerChecklist;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.doctor.HealthChecklist;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.text.Tone;
import java.io.IOException;
import java.util.List;

/** The last audit and the newest checkpoint. */
public record LedgerPage(Ledger ledger) {
  public record View(List<HealthChecklist.Item> items) {
    public String tone(HealthChecklist.Item item) {
      Tone tone =
          switch (item.level()) {
            case OK -> Tone.FINE;
            case WARN -> Tone.HELD;
            case FAIL -> Tone.STOPPED;
          };
      return tone.cssClass();
    }
  }

  void show(ConsoleExchange exchange) throws IOException {
    exchange.page("Ledger", "console/ledger.jte", new View(LedgerChecklist.of(ledger)));
  }
}
