package deliberate.internal.cli.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Verdict;
import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.policy.DescribedCall;
import deliberate.internal.policy.DescribedResult;
import deliberate.internal.policy.Effect;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.Policy;
import deliberate.internal.text.JsonFields;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.Reader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "eval",
    description = "Judge each {\"tool\", \"arguments\"} line of stdin. Stores nothing.")
final class EvalCommand extends BaseCommand {
  private static final int MAX_LINE = 16 << 20;

  private final CalledTools tools = new CalledTools();

  @Option(names = "--explain", description = "Add what each rule made of the call.")
  boolean explain;

  @Override
  public Integer call() throws IOException {
    Policy policy = context.configInForce().policy();
    // It reads CR, LF and CRLF alike as LF.
    Reader in = new LineNumberReader(new InputStreamReader(terminal.in(), UTF_8));
    int exit = OK;
    int number = 0;
    for (String line = nextLine(in); line != null; line = nextLine(in)) {
      number++;
      if (line.isBlank()) {
        continue;
      }
      try {
        terminal.json(answer(policy, line));
      } catch (JsonException | IllegalArgumentException e) {
        // Still one answer a line, and never one that a script could take for "allow".
        String cause = e instanceof JsonException json ? json.messageWithinLine() : e.getMessage();
        String problem = "stdin:" + number + ": " + cause;
        terminal.json(fields(new Verdict.Deny(null, problem)).with("error", true));
        terminal.warn(problem);
        exit = BAD_INPUT;
      }
    }
    tools.misspellingsIn(context.configInForce()).forEach(terminal::warn);
    return exit;
  }

  private JsonFields answer(Policy policy, String line) throws JsonException {
    if (line.length() > MAX_LINE) {
      throw new IllegalArgumentException("the line is longer than 16 MiB; shorten it");
    }
    List<String> steps = explain ? new ArrayList<>() : null;
    Map<String, @Nullable Object> call = Json.asObject(Json.parseArguments(line));
    if (call == null) {
      throw new IllegalArgumentException("the JSON value is not an object");
    }
    DescribedCall.Answer answer = DescribedCall.answer(policy, call, Instant.now(), steps);
    Judgement judgement = answer.judgement();
    DescribedCall.tools(call).forEach(tools::add);
    List<JsonFields> observed = judgement.observed().stream().map(EvalCommand::fields).toList();
    return fields(judgement.verdict())
        .withOptional("error", judgement.failed() ? true : null)
        .withOptional("observed", observed.isEmpty() ? null : observed)
        .withOptional("result", policy.results().isEmpty() ? null : result(answer))
        .withOptional("explain", steps);
  }

  private static @Nullable JsonFields result(DescribedCall.Answer answer) {
    DescribedResult observed = answer.observed();
    return answer.result() == null
        ? null
        : fields(answer.result())
            .with("text", answer.result().shown())
            .withOptional(
                "observed", observed == null || observed.isUntouched() ? null : fields(observed));
  }

  static JsonFields fields(DescribedResult result) {
    return new JsonFields()
        .with("masked", result.masked())
        .with("withheld_by", result.withheldBy())
        .withOptional("error", result.failed() ? true : null);
  }

  static JsonFields fields(Verdict verdict) {
    return new JsonFields()
        .with("effect", Effect.of(verdict).word())
        .with("rule", verdict.rule())
        .with("reason", verdict.reason());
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
