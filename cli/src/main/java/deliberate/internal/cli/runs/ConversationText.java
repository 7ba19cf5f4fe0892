package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunReport;
import deliberate.internal.check.RunSelection;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.index.RunTerms;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunReader;
import deliberate.internal.replay.ConversationLines;
import deliberate.internal.replay.ConversationLines.Entry;
import deliberate.internal.replay.ToldCall;
import deliberate.internal.story.CallStories;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A conversation in the terminal, across its runs and agents. */
record ConversationText(Terminal terminal, CallStories stories, boolean json) {
  /** So many lines are held in memory at a time. */
  private static final int BATCH = 5_000;

  /** Prints the conversation of the run, or of this fork in it. */
  void print(NamedRun named, RunReport run, @Nullable Long fork, IndexedRuns index)
      throws IOException {
    String id = fork == null ? onlyConversation(run) : conversationOf(named, fork);
    if (id == null) {
      print(ConversationLines.around(named.source(), named.name(), stories));
      return;
    }
    RunTerms terms = new RunTerms().add(RunTerms.Field.CONVERSATION, id);
    List<String> runs = index.names(RunSelection.ALL, () -> terms, false);
    if (!json) {
      terminal.line(TextStyle.STRONG, "Conversation " + VisibleText.clip(id, 100));
    }
    print(ConversationLines.withId(named.source(), runs, id));
  }

  private void print(ConversationLines lines) throws IOException {
    ConversationLines.Page page = null;
    Entry before = null;
    do {
      page = lines.page(page == null ? null : page.next(), BATCH);
      for (Entry entry : page.entries()) {
        print(entry, entry.startsPart(before));
        before = entry;
      }
    } while (page.next() != null);
    if (!json) {
      String counts = count(page.total(), "record") + " in " + count(page.runs(), "run");
      terminal.painted("\n" + counts + ". Times are UTC.");
    }
    for (String run : page.damaged()) {
      terminal.notice(run + " fails validation, so records may be missing or changed");
    }
  }

  private void print(Entry entry, boolean startsPart) {
    ToldCall told = ToldCall.of(entry.place().run(), entry.record(), stories);
    if (json) {
      terminal.line(CallRow.json(entry.line(), told));
      return;
    }
    if (startsPart) {
      String who = entry.who().isEmpty() ? "" : "  " + VisibleText.clip(entry.who(), 100);
      terminal.painted(
          "\n"
              + terminal.paint(TextStyle.STRONG, told.heading())
              + terminal.paint(TextStyle.FAINT, who + "  " + entry.place().runId()));
    }
    new CallRow(terminal, ReadableNumbers.time(entry.record().time()) + "  ").print(told);
  }

  private static @Nullable String onlyConversation(RunReport run) {
    Set<String> ids = run.counts().of(RunCounts.Topic.CONVERSATION).names();
    if (ids.size() > 1) {
      throw CommandException.badInput(
          "%s has calls of %s; add --fork N to choose that of fork N"
              .formatted(run.id(), count(ids.size(), "conversation")));
    }
    return ids.stream().findFirst().orElse(null);
  }

  private static @Nullable String conversationOf(NamedRun named, long fork) throws IOException {
    try (RunReader reader = RunReader.brief(named.source().open(named.name()))) {
      return reader
          .records()
          .filter(ParsedRecord::isFork)
          .skip(fork - 1)
          .findFirst()
          .map(line -> line.text(RecordField.CONVERSATION))
          .orElse(null);
    }
  }
}
