package deliberate.internal.fleet;

import deliberate.internal.fleet.FleetMember.State;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoredFields;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The processes' reports in the store, one document each. */
public record FleetInventory(Store store, Clock clock) {
  private static final String FOLDER = "processes";

  /** Three reports in a row are missing. */
  private static final Duration STALE_AFTER = Heartbeat.PERIOD.multipliedBy(3).plusSeconds(5);

  private static final Duration KEEP_STALE = Duration.ofDays(1);
  private static final Duration KEEP_STOPPED = Duration.ofHours(1);

  /** What the processes of one service should agree on. */
  private enum Setting {
    POLICY,
    MODE,
    VERSION;

    String of(FleetMember member) {
      return switch (this) {
        case POLICY -> member.status().policyDigest();
        case MODE -> member.status().mode();
        case VERSION -> member.status().version();
      };
    }
  }

  /** Every process, with those that need a look first. A damaged report is told and left out. */
  public List<FleetMember> list(Consumer<String> warnings) {
    Instant now = clock.instant();
    List<FleetMember> listed = new ArrayList<>();
    Map<String, List<FleetMember>> runningByName = new HashMap<>();
    store.forEach(
        FOLDER,
        (id, stored) -> {
          try {
            FleetMember member = parse(StoredFields.parse(FOLDER + "/" + id, stored), now);
            if (member.state() != State.STALE && member.state() != State.STOPPED) {
              runningByName
                  .computeIfAbsent(member.status().name(), name -> new ArrayList<>())
                  .add(member);
            } else if (now.isBefore(
                member.lastSeen().plus(keep(member.state() == State.STOPPED)))) {
              listed.add(member);
            }
          } catch (StoreException unreadable) {
            warnings.accept("a process is not listed: " + unreadable.getMessage());
          }
        });
    runningByName.values().forEach(service -> listed.addAll(withDrift(service)));
    listed.sort(
        Comparator.comparing(FleetMember::state)
            .thenComparing(member -> member.status().name())
            .thenComparing(member -> member.status().host())
            .thenComparing(FleetMember::started));
    return listed;
  }

  void report(String id, ProcessStatus status, Instant started, boolean stopped) {
    Instant now = clock.instant();
    JsonWriter json = StoredFields.begin();
    status.stored().forEach(json::field);
    json.field("started", started.toEpochMilli()).field("last_seen", now.toEpochMilli());
    String document = json.field("stopped", stopped).end().toString();
    store.update(changes -> changes.put(FOLDER + "/" + id, document, now.plus(keep(stopped))));
  }

  private static Duration keep(boolean stopped) {
    return stopped ? KEEP_STOPPED : KEEP_STALE;
  }

  private static FleetMember parse(StoredFields fields, Instant now) {
    ProcessStatus status = ProcessStatus.parse(fields);
    Instant lastSeen = fields.time("last_seen");
    State state =
        status.unguarded().isEmpty() && status.gaps().isEmpty() ? State.OK : State.UNGUARDED;
    if (fields.flag("stopped")) {
      state = State.STOPPED;
    } else if (now.isAfter(lastSeen.plus(STALE_AFTER))) {
      state = State.STALE;
    }
    return new FleetMember(status, fields.time("started"), lastSeen, state, List.of());
  }

  private static List<FleetMember> withDrift(List<FleetMember> service) {
    Map<Setting, String> usual = new EnumMap<>(Setting.class);
    for (Setting setting : Setting.values()) {
      usual.put(setting, usual(setting, service));
    }
    List<FleetMember> members = new ArrayList<>();
    for (FleetMember one : service) {
      List<String> differsIn =
          Stream.of(Setting.values())
              .filter(setting -> !setting.of(one).equals(usual.get(setting)))
              .map(setting -> setting.name().toLowerCase(Locale.ROOT))
              .toList();
      State state = differsIn.isEmpty() ? one.state() : State.DRIFTING;
      members.add(new FleetMember(one.status(), one.started(), one.lastSeen(), state, differsIn));
    }
    return members;
  }

  /** What most have. Of values that tie, that of the process which started last. */
  private static String usual(Setting setting, List<FleetMember> service) {
    Map<String, Long> counts =
        service.stream().collect(Collectors.groupingBy(setting::of, Collectors.counting()));
    Comparator<FleetMember> byShare =
        Comparator.comparing(member -> counts.getOrDefault(setting.of(member), 0L));
    return setting.of(Collections.max(service, byShare.thenComparing(FleetMember::started)));
  }
}
