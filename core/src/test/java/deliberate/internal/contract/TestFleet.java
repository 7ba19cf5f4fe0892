package deliberate.internal.contract;

import deliberate.api.Approvals;
import deliberate.api.CallRefusedException;
import deliberate.api.Principal;
import deliberate.api.Refusal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.config.Config;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.link.EngineApi;
import deliberate.internal.notice.Notices;
import deliberate.internal.store.FileStore;
import deliberate.internal.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Engines in this JVM that share one store, one folder and a clock that tests can move. */
public final class TestFleet extends Clock implements AutoCloseable {
  public static final String BIG_REFUNDS =
      """
      policy:
        rules:
          - {id: big, tool: refund, effect: require_approval, reason: Needs a person}
      """;

  /** The arguments of each call that ran. */
  public final List<String> effects = new CopyOnWriteArrayList<>();

  public final List<String> warnings = new CopyOnWriteArrayList<>();
  public final Path dir;
  public final String url;

  private final List<Engine> engines = new ArrayList<>();
  private volatile Duration ahead = Duration.ZERO;

  public TestFleet(Path dir) {
    this.dir = dir;
    this.url = StoreUnderTest.current().freshUrl();
  }

  /** The config of a process that shares this store. */
  public String config(String yaml) {
    return (yaml.contains("dir:") ? "" : "dir: data\n")
        + (url == null ? "" : "store: {url: '" + url + "', key: a-key-that-all-replicas-share}\n")
        + (yaml.contains("journal:") ? "" : "journal: {sync: never}\n")
        + yaml;
  }

  /** The store itself, to see what it holds. */
  public Store openStore() {
    return url == null ? new FileStore(dir.resolve("data/store"), false) : FleetStore.open(url);
  }

  public Replica start(String yaml) {
    return startWith(config(yaml));
  }

  /** Takes a whole config, such as one that reaches the store another way. */
  public Replica startWith(String config) {
    Replica replica = open(ConfigLoader.parse(config, dir));
    replica.engine.joinStore();
    return replica;
  }

  /** One whose background work has not begun. */
  public Replica open(Config config) {
    Engine engine = new Engine(config, this, new Notices(warnings::add));
    engines.add(engine);
    return new Replica(engine, engine.api(TestFleet.class));
  }

  public final class Replica {
    public final Engine engine;
    public final EngineApi api;
    public final Approvals approvals;

    private Replica(Engine engine, EngineApi api) {
      this.engine = engine;
      this.api = api;
      this.approvals = api.approvals();
    }

    /** Returns null if the call ran. */
    public Refusal refund(String json) {
      return call("refund", json, "ann", "chat-1");
    }

    public Refusal call(String tool, String json, String user, String conversation) {
      try (Run run = api.startRun("help the customer")) {
        run.principal(Principal.of(user)).conversation(conversation);
        run.call(ToolCall.of(tool, json), () -> effects.add(json));
        return null;
      } catch (CallRefusedException e) {
        return e.refusal();
      }
    }
  }

  /** Every line of every local run that has this {@code decision_type}. */
  public List<Map<String, Object>> lines(String type) throws IOException, JsonException {
    List<Map<String, Object>> found = new ArrayList<>();
    for (Path file : runFiles()) {
      for (String line : Files.readAllLines(file)) {
        Map<String, Object> record = Json.parseObject(line);
        if (type.equals(record.get("decision_type"))) {
          found.add(record);
        }
      }
    }
    return found;
  }

  public List<Path> runFiles() throws IOException {
    try (Stream<Path> files = Files.list(dir.resolve("data/runs"))) {
      return files.sorted().toList();
    }
  }

  public static void await(Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + Duration.ofSeconds(90).toNanos();
    while (!condition.call()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("the condition did not come true in 90 s");
      }
      Thread.sleep(10);
    }
  }

  public void advance(Duration time) {
    ahead = ahead.plus(time);
  }

  @Override
  public Instant instant() {
    return Instant.now().plus(ahead);
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    return this;
  }

  @Override
  public void close() {
    engines.forEach(Engine::close);
    engines.clear();
  }
}
