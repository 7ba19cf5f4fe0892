package deliberate.benchmarks.live;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * One line of {@code tasks.txt}.
 *
 * @param changes the changes that must be made, and no others
 * @param fact what the answer must hold, or empty
 */
record Task(boolean allowed, String message, List<String> changes, String fact) {
  static List<Task> all() throws IOException {
    try (InputStream in = Objects.requireNonNull(Task.class.getResourceAsStream("tasks.txt"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(Task::parse)
          .toList();
    }
  }

  static Task parse(String line) {
    String[] cells = (line + " | |").split(" *\\| *", -1);
    List<String> changes = cells[2].isEmpty() ? List.of() : List.of(cells[2].split(", "));
    return new Task(cells[0].equals("allow"), cells[1], changes, cells[3]);
  }

  boolean isDoneBy(Conversation conversation) {
    String answer = conversation.answer().toLowerCase(Locale.ROOT);
    return !answer.isBlank()
        && answer.contains(fact)
        && conversation.changes().stream().sorted().toList().equals(changes);
  }
}
