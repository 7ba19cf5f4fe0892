package deliberate.internal.cli;

import deliberate.internal.cli.policy.PolicyCommand;
import deliberate.internal.cli.runs.ReplayCommand;
import deliberate.internal.cli.runs.RunsCommand;
import deliberate.internal.cli.runs.ValidateCommand;
import java.util.List;

/**
 * Every command, in the order that help lists them. A command is a picocli class whose constructor
 * takes the {@link Invocation}; only the one that was asked for is built.
 */
final class Commands {
  record Entry(String name, Class<?> type, String summary) {}

  static final List<Entry> ALL =
      List.of(
          new Entry("runs", RunsCommand.class, "List runs, and what was stopped in each"),
          new Entry("replay", ReplayCommand.class, "Show a run fork by fork, or as a page"),
          new Entry("validate", ValidateCommand.class, "Check runs' schema, chain and seal"),
          new Entry("policy", PolicyCommand.class, "Check, try out, test or draft a policy"),
          new Entry("version", VersionCommand.class, "Print the version"));

  private Commands() {}
}
