package deliberate.internal.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.gate.GateFixture;
import deliberate.internal.json.Json;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MonitoringFilesTest extends GateFixture {
  @Test
  void theDashboardAndTheAlertsAskForJustTheMetersThatTheGateHas() throws Exception {
    SimpleMeterRegistry registry = new SimpleMeterRegistry();
    Metrics.globalRegistry.clear();
    Metrics.addRegistry(registry);
    try {
      start("events: [{file: events.jsonl}]");
      AdapterServices services = engine.adapterServices();
      scope = services.scopes().identified(scope, getClass());
      services.gate().enter(call("look", "{}"), scope);
      services.announcements().asked("wipe", null, scope);
      services.announcements().answered(call("wipe", "{}"), Outcome.success(null), scope);
      List<String> series = registry.getMeters().stream().flatMap(this::seriesOf).toList();

      String dashboard = Files.readString(Path.of("../docs/monitoring/grafana-dashboard.json"));
      String alerts = Files.readString(Path.of("../docs/monitoring/prometheus-alerts.yaml"));
      assertThat(Json.parseObject(dashboard)).containsKey("panels");
      assertThat(seriesIn(dashboard)).hasSameElementsAs(series);
      assertThat(seriesIn(alerts)).isNotEmpty().isSubsetOf(series);
    } finally {
      Metrics.removeRegistry(registry);
      Metrics.globalRegistry.clear();
    }
  }

  /** As Micrometer's registry for Prometheus names them. */
  private Stream<String> seriesOf(Meter meter) {
    String name = meter.getId().getName().replace('.', '_');
    return switch (meter.getId().getType()) {
      case COUNTER -> Stream.of(name + "_total");
      case TIMER -> Stream.of("sum", "count", "max").map(part -> name + "_seconds_" + part);
      default -> Stream.of(name);
    };
  }

  private static List<String> seriesIn(String text) {
    return Pattern.compile("deliberate_\\w+")
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .toList();
  }
}
