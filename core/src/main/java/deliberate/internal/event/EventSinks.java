package deliberate.internal.event;

import deliberate.internal.config.Config;
import deliberate.internal.config.EventSinkConfig;
import deliberate.internal.config.EventType;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.journal.format.ForkSummary;
import deliberate.internal.journal.format.Timestamps;
import deliberate.internal.json.Json;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.provenance.HostName;
import deliberate.internal.provenance.Version;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands each event to those entries of {@code events:} that want it. It never waits for one. */
public final class EventSinks {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration CLOSING_PATIENCE = Duration.ofSeconds(5);

  private record Sink(Set<EventType> types, EventQueue queue) {}

  private final List<Sink> sinks = new ArrayList<>();
  private final Set<EventType> wanted = EnumSet.noneOf(EventType.class);
  private final Map<String, String> labels;
  private final Journal journal;

  /** Opens nothing, and starts no thread, before the first event. */
  public EventSinks(Config config, Journal journal, Clock clock, RedactedWarnings warnings) {
    this.journal = journal;
    labels = config.labels();
    for (EventSinkConfig entry : config.events()) {
      EventOutput output = EventOutput.of(entry.target(), clock, warnings.notices());
      sinks.add(new Sink(entry.types(), new EventQueue(output, warnings, FIRST_PAUSE)));
      wanted.addAll(entry.types());
    }
  }

  public boolean wants(EventType type) {
    return wanted.contains(type);
  }

  /** Tells of a line of the journal. {@code more} is as for {@link ForkSummary#of}. */
  public void publish(EventType type, Fork line, String runId, @Nullable Object... more) {
    publish(type, () -> ForkSummary.of(line, runId, journal.redaction(), more));
  }

  /** Never throws. {@code data} must be redacted, and is asked for only if it is wanted. */
  public void publish(EventType type, Supplier<Map<String, Object>> data) {
    if (!wants(type)) {
      return;
    }
    List<Sink> takers = sinks.stream().filter(sink -> sink.types().contains(type)).toList();
    try {
      var event = new EventOutput.Event(journal.ids().next("msg"), json(type, data.get()));
      takers.forEach(sink -> sink.queue().add(event));
    } catch (RuntimeException | VirtualMachineError fault) {
      String cause = "making one failed with " + fault.getClass().getName();
      takers.forEach(sink -> sink.queue().drop(1, cause));
    }
  }

  /** How many have been dropped since the process started, over all sinks. */
  public long dropped() {
    return sinks.stream().mapToLong(sink -> sink.queue().dropped()).sum();
  }

  /** Gives the waiting events a few seconds. */
  public void close() {
    long deadline = System.nanoTime() + CLOSING_PATIENCE.toNanos();
    sinks.forEach(sink -> sink.queue().beginClosing());
    sinks.forEach(sink -> sink.queue().close(deadline));
  }

  private String json(EventType type, Map<String, Object> data) {
    data.put("host", HostName.NAME);
    data.put("agent_version", Version.NUMBER);
    return Json.write(
        Json.object(
            "type",
            type.word(),
            "timestamp",
            Timestamps.format(journal.now()),
            "labels",
            labels,
            "data",
            data));
  }
}
