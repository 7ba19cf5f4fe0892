package deliberate.internal.replay;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.record.RunFolder;
import deliberate.internal.replay.ConversationLines.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConversationLinesTest {
  private static final String LINE =
      """
      {"timestamp":"2026-04-01T09:30:0%dZ","conversation_id":"%s","chosen":{"action":"%s"}}
      """;

  @Test
  void withinOneInstantAnAnswerComesAfterItsHoldAndBeforeItsExecution(@TempDir Path folder)
      throws IOException {
    String ran =
        LINE.formatted(0, "ours", "ran")
            .replace("}}", "},\"human_approval\":{\"approver\":\"ann\"}}");
    Files.writeString(folder.resolve("a.jsonl"), ran + LINE.formatted(0, "ours", "next"));
    Files.writeString(
        folder.resolve("b.jsonl"),
        LINE.formatted(0, "ours", "answer").replace("}}", "},\"actor\":{}}"));
    Files.writeString(folder.resolve("c.jsonl"), LINE.formatted(0, "ours", "hold"));
    RunFolder runs = new RunFolder(folder);

    assertThat(ConversationLines.withId(runs, runs.names(), "ours").page(null, 9).entries())
        .extracting(entry -> entry.record().action())
        .containsExactly("hold", "answer", "ran", "next");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 1_000})
  void pagesGiveEachLineOnceAndInOrderThoughManyShareATime(int size, @TempDir Path folder)
      throws IOException {
    Random random = new Random(size);
    List<String> expected = new ArrayList<>();
    for (int run = 0; run < 5; run++) {
      StringBuilder text = new StringBuilder();
      for (int line = 10; line < 30; line++) {
        int second = random.nextInt(4);
        String name = second + "-" + run + "-" + line;
        boolean ours = random.nextBoolean();
        text.append(LINE.formatted(second, ours ? "ours" : "other", name));
        if (ours) {
          expected.add(name);
        }
      }
      Files.writeString(folder.resolve("run," + run + ".jsonl"), text);
    }
    RunFolder runs = new RunFolder(folder);
    ConversationLines lines = ConversationLines.withId(runs, runs.names(), "ours");

    List<String> seen = new ArrayList<>();
    Position after = null;
    do {
      ConversationLines.Page page = lines.page(after, size);
      assertThat(page.earlier()).isEqualTo(seen.size());
      assertThat(page.total()).isEqualTo(expected.size());
      page.entries().forEach(entry -> seen.add(entry.record().action()));
      after = page.next() == null ? null : Position.parse(page.next().text());
    } while (after != null);

    assertThat(seen).isEqualTo(expected.stream().sorted().toList());
  }
}
