package deliberate.internal.console.runs;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.index.FleetRuns;
import deliberate.internal.index.ListPosition;
import deliberate.internal.index.RunFilter;
import deliberate.internal.index.RunIndex;
import deliberate.internal.notice.Notices;
import deliberate.internal.postgres.server.PrivatePostgres;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import deliberate.internal.story.CallStories;
import deliberate.internal.story.ScannedStoryLookup;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunSearchTest {
  private static final Instant START = Instant.parse("2026-04-01T00:00:00Z");

  @TempDir Path home;
  private final AtomicReference<Instant> time = new AtomicReference<>(START);

  private record Call(String run, String tool, Instant at) {}

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void thePagesHoldEachMatchingRunOnceInTheOrderOfItsLatestMatch(boolean onPostgres)
      throws IOException {
    String config = "dir: data\njournal: {sync: never}\n";
    if (onPostgres) {
      String url = PrivatePostgres.shared().freshUrl();
      config += "store: {url: '%s', key: shared-by-all-replicas}".formatted(url);
    }
    Random random = new Random(20);
    List<Call> calls = recordShortAndLongRuns(config, random);
    try (Engine engine = engine(config)) {
      RunFolder local = new RunFolder(home.resolve("data/runs"));
      RunSource source = onPostgres ? new FleetRuns(engine.store().fleet(), local) : local;
      try (RunIndex index = RunIndex.keptWith(source)) {
        index.catchUp(false, done -> {});
        for (int i = 0; i < 8; i++) {
          String tool = List.of("pay", "look", "").get(i % 3);
          Instant since = START.plusSeconds(60L * random.nextInt(100));
          Instant until = START.plusSeconds(60L * (300 + random.nextInt(400)));
          var fields = Map.of("tool", tool, "since", "" + since, "until", "" + until);
          List<String> expected =
              calls.stream()
                  .filter(call -> tool.isEmpty() || call.tool.equals(tool))
                  .filter(call -> !call.at.isBefore(since) && !call.at.isAfter(until))
                  .sorted(Comparator.comparing(Call::at).thenComparing(Call::run).reversed())
                  .map(Call::run)
                  .distinct()
                  .toList();

          assertThat(everyPage(source, index, fields)).hasSizeGreaterThan(25).isEqualTo(expected);
        }
        assertThat(everyPage(source, index, Map.of())).hasSize(120).doesNotHaveDuplicates();
      }
    }
  }

  /** Times are multiples of ten minutes, so that many are equal. */
  private List<Call> recordShortAndLongRuns(String config, Random random) {
    List<Call> calls = new ArrayList<>();
    try (Engine engine = engine(config)) {
      for (int i = 0; i < 120; i++) {
        time.set(START.plusSeconds(600L * random.nextInt(50)));
        try (Run run = engine.api(getClass()).startRun("a task")) {
          for (int left = 1 + random.nextInt(3); left > 0; left--) {
            String tool = random.nextBoolean() ? "pay" : "look";
            run.call(ToolCall.of(tool, Map.of()), () -> "done");
            calls.add(new Call(run.id() + ".jsonl", tool, time.get()));
            time.set(time.get().plusSeconds(600L * random.nextInt(i % 2 == 0 ? 2 : 12)));
          }
        }
      }
    }
    return calls;
  }

  private static List<String> everyPage(
      RunSource source, RunIndex index, Map<String, String> fields) throws IOException {
    RunFilter filter = RunFilter.of(name -> fields.getOrDefault(name, ""), START);
    RunSearch search = new RunSearch(source, report -> {});
    List<String> names = new ArrayList<>();
    for (String before = ""; before != null; ) {
      RunSearch.Found page =
          search.page(
              index,
              filter,
              ListPosition.parse(before),
              new CallStories(source, new ScannedStoryLookup(source)));
      page.rows().forEach(row -> names.add(row.name()));
      before = page.next();
    }
    return names;
  }

  private Engine engine(String config) {
    Clock clock = ((InstantSource) time::get).withZone(ZoneOffset.UTC);
    return new Engine(ConfigLoader.parse(config, home), clock, new Notices(line -> {}));
  }
}
