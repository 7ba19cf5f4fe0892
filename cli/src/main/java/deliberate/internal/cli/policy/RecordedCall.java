package deliberate.internal.cli.policy;

import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.cli.runs.NamedRun;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.link.DecisionLink;
import deliberate.internal.policy.Arguments;
import deliberate.internal.policy.DescribedCall;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import deliberate.internal.tool.McpFacts;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A line of a run that records a call to a tool. */
record RecordedCall(String run, long line, String tool, ParsedRecord entry) {
  /** Reads the named runs, or all if none is named. False, after a warning, if one is damaged. */
  static boolean forEach(CommandContext context, List<String> names, Consumer<RecordedCall> action)
      throws IOException {
    return forEach(context.terminal(), NamedRun.findAll(context, names), action);
  }

  static boolean forEach(Terminal terminal, List<NamedRun> runs, Consumer<RecordedCall> action)
      throws IOException {
    boolean whole = true;
    for (NamedRun run : runs) {
      long damaged = read(run, action);
      if (damaged > 0) {
        String problem = "not a record, so calls may be missing; `deliberate validate` says more";
        terminal.warn(run.name() + ":" + damaged + ": " + problem);
        whole = false;
      }
    }
    return whole;
  }

  /** The number of the first line that holds no record, or 0. */
  private static long read(NamedRun run, Consumer<RecordedCall> action) throws IOException {
    long damaged = 0;
    try (RunReader reader = RunReader.full(run.source().open(run.name()))) {
      for (RunLine line = reader.next(); line != null; line = reader.next()) {
        ParsedRecord entry = line.entry();
        if (entry == null) {
          damaged = damaged == 0 ? line.number() : damaged;
        } else if (entry.isFork()
            && entry.has(RecordField.TOOL)
            && !entry.is(RecordField.TOOL, DecisionLink.REVIEW_TOOL)
            && !entry.is(RecordField.TYPE, "unused_deliberation")
            && !entry.is(RecordField.TYPE, "recorded")) {
          String tool = entry.text(RecordField.TOOL, "");
          action.accept(new RecordedCall(RunSource.id(run.name()), line.number(), tool, entry));
        }
      }
      return damaged == 0 ? reader.overlongLine() : damaged;
    }
  }

  /** As the policy of the day saw them, but redacted. */
  String argumentsText() {
    return entry.text(RecordField.JUDGED_ARGUMENTS, entry.text(RecordField.ARGUMENTS, ""));
  }

  /** The label {@code service} of the process that made it. */
  @Nullable String service() {
    try {
      return Json.at(Json.parse(entry.text(RecordField.LABELS, "{}")), "service")
              instanceof String name
          ? name
          : null;
    } catch (JsonException notOurs) {
      return null;
    }
  }

  McpFacts mcp() {
    try {
      return DescribedCall.mcp(Json.parseObject(entry.text(RecordField.MCP, "{}")));
    } catch (JsonException | IllegalArgumentException notOurs) {
      return McpFacts.NONE;
    }
  }

  Arguments arguments() {
    Arguments arguments = DescribedCall.arguments(argumentsText());
    try {
      Object declared = Json.parse(entry.text(RecordField.PARAMETERS, "[]"));
      return arguments.declaring(DescribedCall.parameters(declared));
    } catch (JsonException | IllegalArgumentException notOurs) {
      return arguments;
    }
  }
}
