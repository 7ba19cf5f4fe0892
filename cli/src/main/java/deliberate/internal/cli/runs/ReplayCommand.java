package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.check.RunProblem;
import deliberate.internal.check.RunReport;
import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunReader;
import deliberate.internal.replay.ReplayPage;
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

  @Override
  public Integer call() throws IOException {
    NamedRun named = NamedRun.find(context, typed);
    RunReport run = named.report();
    if (fork != null && (fork < 1 || fork > run.counts().forks())) {
      throw CommandException.badInput(
          "there is no fork %s: %s has %s, counted from 1"
              .formatted(fork, run.id(), count(run.counts().forks(), "fork")));
    }
    if (html || out != null) {
      writePage(named, run);
    } else if (context.json()) {
      printLines(named, null);
      for (RunProblem error : run.errors()) {
        terminal.warn(error.in(run.name()));
      }
    } else {
      ReplayText text = new ReplayText(terminal, run);
      text.header();
      printLines(named, text);
      text.footer();
    }
    return OK;
  }

  private void printLines(NamedRun named, @Nullable ReplayText text) throws IOException {
    try (RunReader reader = RunReader.full(named.source().open(named.name()))) {
      long number = 0;
      for (RunLine line = reader.next(); line != null; line = reader.next()) {
        ParsedRecord entry = line.entry();
        number += entry != null && entry.isFork() ? 1 : 0;
        if (entry == null || (fork != null && (!entry.isFork() || fork != number))) {
          continue;
        }
        if (text == null) {
          terminal.line(new String(line.bytes(), UTF_8).replace('\t', ' ').replace('\r', ' '));
        } else if (fork == null) {
          text.row(number, entry);
        } else {
          text.detail(number, entry);
        }
      }
    }
  }

  private void writePage(NamedRun named, RunReport run) throws IOException {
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
      ReplayPage.write(named.source(), run, "", writer);
    }
    printResult(Map.of("file", page), "Wrote " + page);
  }
}
