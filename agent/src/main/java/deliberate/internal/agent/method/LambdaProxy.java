package deliberate.internal.agent.method;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A proxy for a lambda of a guarded interface. Unlike the lambda's, the proxy's class is woven. */
public final class LambdaProxy implements InvocationHandler {
  private final Object lambda;

  private LambdaProxy(Object lambda) {
    this.lambda = lambda;
  }

  public static Object of(Object lambda) {
    Class<?>[] interfaces = lambda.getClass().getInterfaces();
    return Proxy.newProxyInstance(
        lambda.getClass().getClassLoader(), interfaces, new LambdaProxy(lambda));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] args)
      throws Throwable {
    Class<?> declarer = method.getDeclaringClass();
    if (declarer == Object.class && args != null) {
      return args[0] != null
          && Proxy.isProxyClass(args[0].getClass())
          && Proxy.getInvocationHandler(args[0]) instanceof LambdaProxy other
          && lambda.equals(other.lambda);
    }
    if (method.isDefault()) {
      // On the proxy, so that what a default method calls is guarded too.
      return Modifier.isPublic(declarer.getModifiers())
          ? InvocationHandler.invokeDefault(proxy, method, args)
          : MethodHandles.privateLookupIn(declarer, MethodHandles.lookup())
              .unreflectSpecial(method, declarer)
              .bindTo(proxy)
              .invokeWithArguments(args);
    }
    try {
      method.trySetAccessible();
      return method.invoke(lambda, args);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }
}
