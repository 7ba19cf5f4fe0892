package deliberate.internal.cli.console;

import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.ExitCodes;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.console.http.SignInTokens;
import deliberate.internal.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Makes a console user's token, and the entry that holds its hash. It stores nothing. */
@Command
public final class TokenCommand implements Callable<Integer> {
  private final CommandContext context;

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

  TokenCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    if (name.isBlank()) {
      throw CommandException.badInput("a user needs a name");
    }
    String token = SignInTokens.next();
    Map<String, Object> user = new LinkedHashMap<>();
    user.put("name", name.strip());
    user.put("role", approver ? "approver" : "viewer");
    if (!groups.isEmpty()) {
      user.put("groups", groups);
    }
    user.put("token_sha256", SignInTokens.hash(token));
    Terminal terminal = context.terminal();
    if (context.json()) {
      user.put("token", token);
      terminal.json(user);
      return ExitCodes.OK;
    }
    terminal.line("# Give this token to its user. It is not kept anywhere: " + token);
    terminal.line("# Add the entry to deliberate.yaml, then restart `serve`.");
    terminal.line("console:");
    terminal.line("  users:");
    String indent = "    - ";
    for (Map.Entry<String, Object> field : user.entrySet()) {
      terminal.line(indent + field.getKey() + ": " + Json.write(field.getValue()));
      indent = "      ";
    }
    return ExitCodes.OK;
  }
}
