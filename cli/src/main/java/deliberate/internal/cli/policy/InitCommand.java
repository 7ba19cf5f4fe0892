package deliberate.internal.cli.policy;

import deliberate.internal.cli.command.BaseCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "init", description = "Draft a config from the tools in the recorded runs.")
final class InitCommand extends BaseCommand {
  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "A new file to write. Default: stdout.")
  @Nullable Path out;

  @Override
  public Integer call() throws IOException {
    ConfigDraft draft = new ConfigDraft();
    boolean whole = RecordedCall.forEach(context, List.of(), draft::add);
    if (out == null) {
      terminal.out().print(draft.yaml());
    } else {
      Files.writeString(out, draft.yaml(), StandardOpenOption.CREATE_NEW);
      terminal.line("Wrote " + out + "; read it, then try `deliberate policy simulate`.");
    }
    String warning = draft.leakWarning();
    if (warning != null) {
      terminal.warn(warning.replace('\n', ' '));
    }
    return whole ? OK : FAILED;
  }
}
