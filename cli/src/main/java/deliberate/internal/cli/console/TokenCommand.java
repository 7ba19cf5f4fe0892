package deliberate.internal.cli.console;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.console.http.SignInTokens;
import deliberate.internal.json.Json;
import deliberate.internal.text.JsonFields;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Makes a console user's token, and the entry that holds its hash. It stores nothing. */
public final class TokenCommand extends BaseCommand {
  @Parameters(paramLabel = "NAME", description = "The name that their answers will carry.")
  String name = "";

  @Option(names = "--approver", description = "They may answer and halt, not only read.")
  boolean approver;

  @Option(
      names = "--group",
      paramLabel = "GROUP",
      split = ",",
      description = "A group that a rule's assignee may name.")
  List<String> groups = new ArrayList<>();

  @Override
  public Integer call() {
    if (name.isBlank()) {
      throw CommandException.badInput("a user needs a name");
    }
    String token = SignInTokens.next();
    JsonFields user =
        new JsonFields()
            .with("name", name.strip())
            .with("role", approver ? "approver" : "viewer")
            .withOptional("groups", groups.isEmpty() ? null : groups)
            .with("token_sha256", SignInTokens.hash(token));
    if (context.json()) {
      terminal.json(user.with("token", token));
      return OK;
    }
    terminal.line("# Give this token to its user. It is not kept anywhere: " + token);
    terminal.line("# Add the entry to deliberate.yaml, then restart `serve`.");
    terminal.line("console:");
    terminal.line("  users:");
    String indent = "    - ";
    for (var field : user.entrySet()) {
      terminal.line(indent + field.getKey() + ": " + Json.write(field.getValue()));
      indent = "      ";
    }
    return OK;
  }
}
