package deliberate.decision;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Implements an interface of {@link Decision} methods. Each is checked before any is called. */
final class AnnotatedDecisions {
  private AnnotatedDecisions() {}

  static <T> T implement(Class<T> type, Decisions decisions) {
    if (!type.isInterface()) {
      throw DecisionException.invalid(type.getName() + " must be an interface");
    }
    Map<Method, DecisionRequest<?>> requests = new HashMap<>();
    for (Method method : type.getMethods()) {
      if (Modifier.isAbstract(method.getModifiers())) {
        DecisionRequest<?> request = request(method);
        // Planning it finds an unknown name, or choices that are not the definition's.
        decisions.lab().flow(request);
        requests.put(method, request);
      }
    }
    InvocationHandler handler =
        (proxy, method, args) -> {
          DecisionRequest<?> request = requests.get(method);
          if (request != null) {
            return decisions.decide(request.state(args[0]));
          }
          if (method.isDefault()) {
            // InvocationHandler.invokeDefault cannot reach an interface that is not public.
            Class<?> owner = method.getDeclaringClass();
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                .unreflectSpecial(method, owner)
                .bindTo(proxy)
                .invokeWithArguments(args == null ? new Object[0] : args);
          }
          return switch (method.getName()) {
            case "equals" -> proxy == args[0];
            case "hashCode" -> System.identityHashCode(proxy);
            default -> "the decisions of " + type.getName();
          };
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  private static DecisionRequest<?> request(Method method) {
    Decision said = method.getAnnotation(Decision.class);
    if (said == null
        || said.risk().length > 1
        || method.getParameterCount() != 1
        || !(method.getGenericReturnType() instanceof ParameterizedType result)
        || result.getRawType() != DecisionResult.class
        || !(result.getActualTypeArguments()[0] instanceof Class choices)
        || !(choices.isEnum() || choices == String.class)) {
      throw DecisionException.invalid(
          method.getDeclaringClass().getSimpleName()
              + "."
              + method.getName()
              + " must have @Decision with at most one risk, take the state as its one parameter,"
              + " and return DecisionResult of an enum or String");
    }
    DecisionRequest<?> request =
        said.name().isEmpty()
            ? DecisionRequest.of(said.objective())
            : DecisionRequest.named(said.name());
    if (!said.objective().isEmpty()) {
      request = request.objective(said.objective());
    }
    if (choices.isEnum()) {
      request = request.choices(choices);
    } else if (said.choices().length > 0 || said.name().isEmpty()) {
      request = request.choices(List.of(said.choices()));
    }
    if (said.risk().length == 1) {
      request = request.risk(said.risk()[0]);
    }
    if (!said.provider().isEmpty()) {
      request = request.provider(said.provider());
    }
    return request.strategy(said.strategy()).execute(said.execute());
  }
}
