package deliberate.internal.agent.embabel.hook;

import static deliberate.internal.agent.embabel.hook.EmbabelObjects.field;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.get;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.is;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.text;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.type;

import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.json.Json;
import deliberate.internal.policy.Arguments;
import deliberate.internal.tool.Parameters;
import deliberate.internal.value.JavaValues;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks Embabel's own converters what a tool will receive, so that a rule sees the same. */
final class EmbabelArguments {
  private static final String METHOD_TOOL = "agent.api.tool.MethodTool";
  private static final String TYPED_TOOL = "agent.api.tool.TypedTool";

  private EmbabelArguments() {}

  /** The name of the method behind an {@code @LlmTool}. */
  static @Nullable String method(Object tool) throws ReflectiveOperationException {
    return is(tool, METHOD_TOOL) ? text(field(tool, "method"), "getName") : null;
  }

  static Parameters declared(Object tool) throws ReflectiveOperationException {
    List<String> names = new ArrayList<>();
    for (Object one :
        EmbabelObjects.list(tool, "getDefinition", "getInputSchema", "getParameters")) {
      names.add(text(one, "getName"));
    }
    return Parameters.of(names);
  }

  /** A tool with no declared types receives the arguments as they were sent. */
  static Arguments received(Object tool, String input, Arguments sent)
      throws ReflectiveOperationException {
    try {
      // A method runs with no arguments if they cannot be parsed, so those stay unreadable.
      if (is(tool, METHOD_TOOL) && sent instanceof Arguments.Values) {
        return parameters(tool, input);
      }
      if (is(tool, TYPED_TOOL)) {
        Object[] request = {
          PrivateMembers.method(type(TYPED_TOOL), "parseInput", String.class).invoke(tool, input)
        };
        var fields = Json.asObject(JavaValues.arguments(List.of("input"), request).get("input"));
        return fields == null ? sent : new Arguments.Values(fields);
      }
      return sent;
    } catch (InvocationTargetException rejected) {
      return new Arguments.Unreadable("they do not fit the tool's parameters");
    } catch (JavaValues.TooLargeException e) {
      return new Arguments.Unreadable(String.valueOf(e.getMessage()));
    }
  }

  private static Arguments parameters(Object tool, String input)
      throws ReflectiveOperationException {
    Class<?> type = type(METHOD_TOOL);
    var given =
        (Map<?, ?>) PrivateMembers.method(type, "parseArguments", String.class).invoke(tool, input);
    Method convert = PrivateMembers.method(type, "convertToExpectedType", Object.class, Type.class);
    List<String> names = new ArrayList<>();
    List<Object> values = new ArrayList<>();
    for (Object parameter :
        (List<?>) field(get(tool, "getDefinition", "getInputSchema"), "parameterInfos")) {
      String name = text(parameter, "getName");
      Object value = given == null ? null : given.get(name);
      if (value != null) {
        names.add(name);
        values.add(convert.invoke(tool, value, get(parameter, "getType")));
      }
    }
    return new Arguments.Values(JavaValues.arguments(names, values.toArray()));
  }
}
