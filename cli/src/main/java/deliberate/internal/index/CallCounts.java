package deliberate.internal.index;

import static deliberate.internal.index.IndexSession.row;

import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts of calls by minute, user and group: one run's, or what a batch of runs adds to the index.
 * The index sums them by minute, hour and day, so that a chart reads few rows.
 */
final class CallCounts {
  /** The lengths in minutes of the periods that are summed, each a multiple of the next. */
  static final List<Integer> SPANS = List.of(1_440, 60, 1);

  static final long EVERYONE = 0;

  private record Key(long user, long minute, String group) {}

  private record Sum(long user, int span, long minute, long groupId) {}

  private final Map<Key, Long> counts = new HashMap<>();

  /** Minutes since 1970. Zero stands for a call with no time. */
  static long minuteOf(@Nullable Instant time) {
    return time == null ? 0 : Math.max(0, Math.min(Integer.MAX_VALUE, time.getEpochSecond() / 60));
  }

  static long userId(String user) {
    return user.isEmpty() ? EVERYONE : RunTerms.hash(RunTerms.fold(user));
  }

  void add(@Nullable Instant time, String user, CallGroup group) {
    counts.merge(new Key(userId(user), minuteOf(time), group.json()), 1L, Long::sum);
  }

  void add(CallCounts other) {
    other.counts.forEach((key, calls) -> counts.merge(key, calls, Long::sum));
  }

  int size() {
    return counts.size();
  }

  /** Takes away counts that were kept as {@link #text}. */
  void subtract(String text) {
    for (String line : text.lines().toList()) {
      String[] fields = line.split(" ", 4);
      Key key = new Key(Long.parseLong(fields[1]), Long.parseLong(fields[2]), fields[3]);
      counts.merge(key, -Long.parseLong(fields[0]), Long::sum);
    }
  }

  String text() {
    StringBuilder text = new StringBuilder();
    counts.forEach(
        (key, calls) ->
            text.append(calls + " " + key.user + " " + key.minute + " " + key.group + "\n"));
    return text.toString();
  }

  /** Adds these to the index's sums. */
  void store(IndexSession sql) throws SQLException {
    Map<Long, String> groups = new HashMap<>();
    Map<Sum, Long> sums = new HashMap<>();
    counts.forEach(
        (key, calls) -> {
          long groupId = RunTerms.hash(key.group);
          groups.put(groupId, key.group);
          for (int span : SPANS) {
            long start = key.minute / span * span;
            sums.merge(new Sum(EVERYONE, span, start, groupId), calls, Long::sum);
            if (key.user != EVERYONE) {
              sums.merge(new Sum(key.user, span, start, groupId), calls, Long::sum);
            }
          }
        });
    List<@Nullable Object[]> added = new ArrayList<>();
    List<@Nullable Object[]> lowered = new ArrayList<>();
    sums.forEach(
        (sum, calls) -> {
          if (calls != 0) {
            added.add(
                row(sum.user, sum.span, sum.minute, sum.groupId, groups.get(sum.groupId), calls));
          }
          if (calls < 0) {
            lowered.add(row(sum.user, sum.span, sum.minute, sum.groupId));
          }
        });
    sql.batch(
        "INSERT INTO deliberate_index_calls AS known VALUES (?, ?, ?, ?, ?, ?)"
            + " ON CONFLICT (user_id, span, minute, group_id)"
            + " DO UPDATE SET calls = known.calls + excluded.calls",
        added);
    sql.batch(
        "DELETE FROM deliberate_index_calls"
            + " WHERE user_id = ? AND span = ? AND minute = ? AND group_id = ? AND calls = 0",
        lowered);
  }
}
