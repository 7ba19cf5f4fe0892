package deliberate.internal.cli.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Verdict;
import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.ExitCodes;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.policy.DescribedCall;
import deliberate.internal.policy.Effect;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.Policy;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "eval",
    description = "Judge each {\"tool\", \"arguments\"} line of stdin. Stores nothing.")
final class EvalCommand implements Callable<Integer> {
  private static final int MAX_LINE = 16 << 20;

  private final CommandContext context;

  @Option(names = "--explain", description = "Add what each rule made of the call.")
  boolean explain;

  EvalCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() throws IOException {
    Policy policy = context.config().policy();
    Reader in = new BufferedReader(new InputStreamReader(context.terminal().in(), UTF_8));
    int exit = ExitCodes.OK;
    int number = 0;
    for (String line = nextLine(in); line != null; line = nextLine(in)) {
      number++;
      if (line.isBlank()) {
        continue;
      }
      try {
        context.terminal().json(answer(policy, line));
      } catch (JsonException | IllegalArgumentException e) {
        // Still one answer a line, and never one that a script could take for "allow".
        String problem = "stdin:" + number + ": " + e.getMessage();
        Map<String, @Nullable Object> answer = fields(new Verdict.Deny(null, problem));
        answer.put("error", true);
        context.terminal().json(answer);
        context.terminal().warn(problem);
        exit = ExitCodes.BAD_INPUT;
      }
    }
    return exit;
  }

  private Map<String, @Nullable Object> answer(Policy policy, String line) throws JsonException {
    if (line.length() > MAX_LINE) {
      throw new IllegalArgumentException("the line is longer than 16 MiB; shorten it");
    }
    List<String> steps = explain ? new ArrayList<>() : null;
    Map<String, @Nullable Object> call = Json.asObject(Json.parseArguments(line));
    if (call == null) {
      throw new IllegalArgumentException("the JSON value is not an object");
    }
    Judgement judgement = DescribedCall.judge(policy, call, Instant.now(), steps);
    Map<String, @Nullable Object> answer = fields(judgement.verdict());
    if (judgement.failed()) {
      answer.put("error", true);
    }
    if (!judgement.observed().isEmpty()) {
      answer.put("observed", judgement.observed().stream().map(EvalCommand::fields).toList());
    }
    if (steps != null) {
      answer.put("explain", steps);
    }
    return answer;
  }

  private static Map<String, @Nullable Object> fields(Verdict verdict) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("effect", Effect.of(verdict).word());
    fields.put("rule", verdict.rule());
    fields.put("reason", verdict.reason());
    return fields;
  }

  /** Keeps at most one character more than the limit, and no byte-order mark. */
  private static @Nullable String nextLine(Reader in) throws IOException {
    StringBuilder line = new StringBuilder();
    int next = in.read();
    for (; next >= 0 && next != '\n'; next = in.read()) {
      if (line.length() <= MAX_LINE && (next != 0xFEFF || !line.isEmpty())) {
        line.append((char) next);
      }
    }
    return next < 0 && line.isEmpty() ? null : line.toString();
  }
}
