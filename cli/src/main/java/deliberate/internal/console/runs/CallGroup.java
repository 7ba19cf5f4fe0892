package deliberate.internal.console.runs;

import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Forks of one run and minute that filters and the chart cannot tell apart. Names are cut and
 * shared, since the index keeps many groups.
 */
record CallGroup(
    int minute,
    CallStatus result,
    String status,
    String tool,
    String user,
    List<String> rules,
    int count) {
  private static final int MAX_NAME = 128;
  private static final int MAX_RULES = 16;

  static CallGroup of(ParsedRecord fork) {
    Set<String> rules = new LinkedHashSet<>();
    rules.add(fork.text(RecordField.RULE, ""));
    rules.addAll(fork.texts(RecordField.VIOLATIONS));
    fork.items(RecordField.OBSERVED)
        .forEach(rule -> rules.add(rule.text(RecordField.OBSERVED_RULE, "")));
    rules.remove("");
    Instant time = fork.time();
    return new CallGroup(
        time == null ? 0 : minuteOf(time),
        CallStatus.of(fork),
        name(fork.status()),
        name(fork.text(RecordField.TOOL, "")),
        name(fork.text(RecordField.PRINCIPAL_ID, "")),
        List.copyOf(rules.stream().limit(MAX_RULES).map(CallGroup::name).toList()),
        1);
  }

  CallGroup times(int forks) {
    return new CallGroup(minute, result, status, tool, user, rules, forks);
  }

  static int minuteOf(Instant time) {
    return (int) Math.max(0, Math.min(Integer.MAX_VALUE, time.getEpochSecond() / 60));
  }

  static Instant startOf(long minute) {
    return Instant.ofEpochSecond(minute * 60);
  }

  static String name(String text) {
    return text.substring(0, Math.min(text.length(), MAX_NAME)).intern();
  }
}
