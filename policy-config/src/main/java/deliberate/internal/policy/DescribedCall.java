package deliberate.internal.policy;

import static deliberate.internal.condition.Variables.STATUSES;

import deliberate.api.Principal;
import deliberate.api.Verdict;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.mask.MaskedValue;
import deliberate.internal.tool.McpFacts;
import deliberate.internal.tool.Parameters;
import deliberate.internal.yaml.KeySpelling;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A call and what led to it, described as a JSON object: {@code tool}, {@code server_name}, {@code
 * arguments}, {@code agent}, {@code principal}, {@code now} and {@code history}. A malformed one
 * throws {@link IllegalArgumentException}.
 */
public final class DescribedCall {
  private static final PolicySimulator.Place HERE = new PolicySimulator.Place("", "");

  private DescribedCall() {}

  /**
   * What becomes of a call.
   *
   * @param result null unless the call has a {@code result} and is not denied
   * @param observed the same, by the entries that only observe
   */
  public record Answer(
      Judgement judgement, @Nullable DescribedResult result, @Nullable DescribedResult observed) {}

  public static Judgement judge(
      Policy policy,
      Map<String, @Nullable Object> scenario,
      Instant clock,
      @Nullable List<String> steps) {
    return answer(policy, scenario, clock, steps).judgement();
  }

  /** Limits are judged from the history's calls, all taken to be of this run and principal. */
  public static Answer answer(
      Policy policy,
      Map<String, @Nullable Object> scenario,
      Instant clock,
      @Nullable List<String> steps) {
    if (!policy.results().isEmpty()) {
      refuseMisspelt(scenario, "result", "status");
    }
    refuseMisspelt(
        scenario,
        "tool",
        "arguments",
        "args",
        "principal",
        "history",
        "now",
        "server_name",
        "server",
        "annotations",
        "parameters",
        "agent");
    Principal principal = principal(scenario.get("principal"));
    Instant now = instant(scenario.get("now"), "now", clock);
    PolicySimulator simulator = new PolicySimulator(policy);
    ConversationHistory past = new ConversationHistory();
    Map<String, MaskedValue> masked = new HashMap<>();
    for (Object item : list(scenario.get("history"), "history")) {
      Map<String, @Nullable Object> entry = object(item, "each entry of history");
      refuseMisspelt(
          entry,
          "tool",
          "args",
          "arguments",
          "status",
          "result",
          "timestamp",
          "user",
          "server_name",
          "server",
          "annotations");
      if (entry.containsKey("user")) {
        past.add(new ConversationEvent.Told(text(entry.get("user"), "user")));
        continue;
      }
      var call = input(entry, principal, instant(entry.get("timestamp"), "timestamp", now), past);
      String status = status(entry.get("status"));
      if (!status.equals("blocked")) {
        simulator.count(policy.judge(call).charges(), HERE, call.now());
      }
      Object result = entry.get("result");
      if (result != null && policy.results().restoresAny()) {
        masked.putAll(
            DescribedResult.of(policy, call, result, status.equals("failure"), Map.of(), true)
                .found());
      }
      remember(policy, call, status, result);
    }
    if (steps != null && policy.readsOrigins()) {
      policy
          .seenIn(past)
          .forEach((label, tool) -> steps.add("seen has " + label.word() + ", from " + tool));
    }

    PolicyInput call = input(scenario, principal, now, past);
    Map<String, MaskedValue> restored = Map.of();
    if (policy.results().restoresFor(call.tool())
        && call.arguments() instanceof Arguments.Values sent) {
      var arguments =
          new RestoredArguments(policy.results(), call.tool(), sent.values(), masked::get);
      if (arguments.problem() != null) {
        return new Answer(Judgement.of(new Verdict.Deny(null, arguments.problem())), null, null);
      }
      restored = arguments.values();
      Map<String, @Nullable Object> asRun = new HashMap<>(scenario);
      asRun.put("arguments", arguments.arguments());
      call = input(asRun, principal, now, past).restoring(restored);
    }
    Judgement judgement = simulator.judge(call, HERE, steps);
    Object result = scenario.get("result");
    if (result == null || judgement.verdict() instanceof Verdict.Deny) {
      return new Answer(judgement, null, null);
    }
    boolean isError =
        !policy.results().isEmpty() && status(scenario.get("status")).equals("failure");
    return new Answer(
        judgement,
        DescribedResult.of(policy, call, result, isError, restored, true),
        DescribedResult.of(policy, call, result, isError, Map.of(), false));
  }

  /** The names of the tools in a call that has been judged, and in its history. */
  public static List<String> tools(Map<String, @Nullable Object> scenario) {
    List<String> names = new ArrayList<>();
    List<Object> calls = new ArrayList<>(list(scenario.get("history"), "history"));
    calls.add(scenario);
    for (Object call : calls) {
      for (String key : List.of("tool", "server_name")) {
        if (object(call, "a call").get(key) instanceof String name) {
          names.add(name);
        }
      }
    }
    return names;
  }

  /** Adds a finished call to its conversation's past, as far as the policy needs it. */
  public static void remember(
      Policy policy, PolicyInput call, String status, @Nullable Object result) {
    Map<String, @Nullable Object> arguments =
        call.arguments() instanceof Arguments.Values args ? args.values() : Map.of();
    List<ConversationEvent> events = new ArrayList<>();
    events.add(
        new ConversationEvent.Called(call.tool(), call.serverName(), arguments, status, null));
    if (!status.equals("blocked") && policy.labelsResultsOf(call.tool(), call.serverName())) {
      events.add(ConversationEvent.Returned.started(call.tool(), call.serverName()));
    }
    if (result != null) {
      String shown = result instanceof String text ? text : Json.write(result);
      events.add(new ConversationEvent.Returned(call.tool(), shown));
    }
    if (status.equals("success")) {
      events.add(new ConversationEvent.Wrote(policy.filesMadeBy(policy.read(call))));
    }
    events.stream().filter(policy::remembers).forEach(call.past().kept()::add);
  }

  /** An object, a model's JSON text, or nothing. */
  public static Arguments arguments(@Nullable Object given) {
    if (given == null || (given instanceof String text && text.isBlank())) {
      return new Arguments.Values(Map.of());
    }
    try {
      Map<String, @Nullable Object> object =
          Json.asObject(given instanceof String text ? Json.parseArguments(text) : given);
      if (object == null) {
        return new Arguments.Unreadable("they are not a JSON object");
      }
      Map<String, @Nullable Object> values = new LinkedHashMap<>(object);
      values.remove("_deliberation");
      return new Arguments.Values(values);
    } catch (JsonException e) {
      return new Arguments.Unreadable(e.getMessage());
    }
  }

  /** {@code {id, roles, tenant}}, or just an id. */
  public static @Nullable Principal principal(@Nullable Object given) {
    if (given == null) {
      return null;
    }
    if (given instanceof String id) {
      return Principal.of(id);
    }
    Map<String, @Nullable Object> principal = object(given, "principal");
    refuseMisspelt(principal, "id", "roles", "tenant");
    return new Principal(
        Objects.toString(principal.get("id"), null),
        list(principal.get("roles"), "roles").stream()
            .map(role -> text(role, "each role"))
            .toList(),
        Objects.toString(principal.get("tenant"), null));
  }

  private static PolicyInput input(
      Map<String, @Nullable Object> call,
      @Nullable Principal principal,
      Instant now,
      ConversationHistory past) {
    String tool = text(call.get("tool"), "tool");
    if (tool.isBlank()) {
      throw new IllegalArgumentException("tool is blank; give its name");
    }
    Arguments arguments = arguments(call.getOrDefault("arguments", call.get("args")));
    return new PolicyInput(
            tool, arguments.declaring(parameters(call.get("parameters"))), principal, now, past)
        .named(optionalText(call, "server_name"), optionalText(call, "agent"))
        .with(mcp(call));
  }

  /** A list of names, a JSON Schema, or nothing. */
  public static Parameters parameters(@Nullable Object given) {
    return given instanceof Map
        ? Parameters.ofSchema(given)
        : Parameters.of(
            list(given, "parameters").stream().map(name -> text(name, "each parameter")).toList());
  }

  /** The {@code server} and {@code annotations} of an object, each of which may be absent. */
  public static McpFacts mcp(Map<String, @Nullable Object> call) {
    Object annotations = call.get("annotations");
    return new McpFacts(
        Objects.requireNonNullElse(optionalText(call, "server"), ""),
        annotations == null ? Map.of() : object(annotations, "annotations"));
  }

  private static @Nullable String optionalText(Map<String, @Nullable Object> call, String key) {
    return call.get(key) == null ? null : text(call.get(key), key);
  }

  private static String status(@Nullable Object given) {
    String status = given == null ? "success" : KeySpelling.fold(text(given, "status"));
    if (!STATUSES.contains(status)) {
      throw new IllegalArgumentException("unknown status; " + KeySpelling.advice(status, STATUSES));
    }
    return status;
  }

  private static Instant instant(@Nullable Object given, String name, Instant fallback) {
    if (given == null) {
      return fallback;
    }
    String text = given.toString().strip().toUpperCase(Locale.ROOT).replaceFirst(" ", "T");
    try {
      return text.contains("T")
          ? OffsetDateTime.parse(text.replaceFirst("([-+]\\d\\d)(\\d\\d)$", "$1:$2")).toInstant()
          : LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          name + " must be a time with its zone, such as 2026-03-02T10:00:00Z", e);
    }
  }

  /** Other keys are the caller's own notes, but a near miss would silently change the answer. */
  private static void refuseMisspelt(Map<String, @Nullable Object> object, String... keys) {
    List<String> known = List.of(keys);
    for (String key : object.keySet()) {
      String nearest = known.contains(key) ? null : KeySpelling.nearest(key, known, 1);
      if (nearest != null) {
        throw new IllegalArgumentException(
            "unknown key \"" + key + "\"; did you mean \"" + nearest + "\"?");
      }
    }
  }

  private static Map<String, @Nullable Object> object(@Nullable Object given, String name) {
    Map<String, @Nullable Object> object = Json.asObject(given);
    if (object == null) {
      throw new IllegalArgumentException(name + " must be an object");
    }
    return object;
  }

  private static List<?> list(@Nullable Object given, String name) {
    if (given != null && !(given instanceof List)) {
      throw new IllegalArgumentException(name + " must be a list");
    }
    return given == null ? List.of() : (List<?>) given;
  }

  private static String text(@Nullable Object given, String name) {
    if (given instanceof String text) {
      return text;
    }
    throw new IllegalArgumentException(
        name + (given == null ? " is missing; add it" : " must be text"));
  }
}
