package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.check.RunReport;
import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunReader;
import deliberate.internal.replay.ReplayLinks;
import deliberate.internal.replay.ReplayPage;
import deliberate.internal.replay.RunSummary;
import deliberate.internal.replay.TimelineEntry;
import deliberate.internal.replay.ToldCall;
import deliberate.internal.story.CallStories;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows one run. */
public final class ReplayCommand extends BaseCommand {
  @Parameters(paramLabel = "RUN", description = "A path, a file name, an id, or `last`.")
  String typed = "";

  @Option(names = "--fork", paramLabel = "N", description = "Show all of fork N, counting from 1.")
  @Nullable Long fork;

  @Option(names = "--html", description = "Write a self-contained page beside the run.")
  boolean html;

  @Option(names = "--out", paramLabel = "FILE", description = "Write that page here instead.")
  @Nullable Path out;

  @Option(
      names = "--conversation",
      description = "Show the run's whole conversation, across runs; with --fork, that fork's.")
  boolean conversation;

  @Override
  public Integer call() throws IOException {
    boolean writesPage = html || out != null;
    if (conversation && writesPage) {
      throw CommandException.badInput(
          "--conversation writes no page; leave out --html and --out, or open it in the console");
    }
    NamedRun named = NamedRun.find(context, typed);
    RunReport run = named.report();
    if (fork != null && (fork < 1 || fork > run.counts().forks())) {
      throw CommandException.badInput(
          "there is no fork %s: %s has %s, counted from 1"
              .formatted(fork, run.id(), count(run.counts().forks(), "fork")));
    }
    try (var index = new IndexedRuns(named.source(), Files.exists(Path.of(typed)), terminal)) {
      CallStories stories = new CallStories(named.source(), index);
      if (conversation) {
        new ConversationText(terminal, stories, context.json()).print(named, run, fork, index);
      } else if (writesPage) {
        writePage(named, run, stories);
      } else if (context.json()) {
        printLines(named, run, stories, null);
        run.errors().forEach(error -> terminal.warn(error.in(run.name())));
      } else {
        ReplayText text = new ReplayText(terminal, RunSummary.read(named.source(), run, stories));
        text.header();
        printLines(named, run, stories, text);
        text.footer();
      }
    }
    return OK;
  }

  private void printLines(
      NamedRun named, RunReport run, CallStories stories, @Nullable ReplayText text)
      throws IOException {
    try (RunReader reader = RunReader.full(named.source().open(named.name()))) {
      for (var entries = TimelineEntry.all(reader, run).iterator(); entries.hasNext(); ) {
        TimelineEntry entry = entries.next();
        if (fork != null && fork != entry.place().fork()) {
          continue;
        }
        if (text != null) {
          text.damage(entry);
        }
        ToldCall told = entry.told(stories);
        if (told == null) {
          continue;
        }
        if (text == null) {
          terminal.line(CallRow.json(entry.line(), told));
        } else if (fork == null) {
          text.row(entry.place(), told);
        } else {
          text.detail(entry.place(), told);
        }
      }
    }
  }

  private void writePage(NamedRun named, RunReport run, CallStories stories) throws IOException {
    Path page = out;
    if (page == null) {
      page =
          named.source() instanceof RunFolder folder
              ? folder.page(named.name())
              : Path.of(run.id() + ".html");
    }
    if (Files.notExists(page)) {
      OwnerOnlyFiles.createOwnFile(page);
    } else if (!page.toString().endsWith(".html")) {
      throw CommandException.badInput(page + " exists and is no .html page; choose another name");
    }
    try (Writer writer = Files.newBufferedWriter(page)) {
      ReplayPage.of(named.source(), run, stories, ReplayLinks.within(run.name())).write("", writer);
    }
    printResult(Map.of("file", page), "Wrote " + page);
  }
}
