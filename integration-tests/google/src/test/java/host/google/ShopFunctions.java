package host.google;

import deliberate.internal.harness.Shop;
import io.reactivex.rxjava3.core.Single;
import io.reactivex.rxjava3.schedulers.Schedulers;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;

/** The shop's tools as static methods, which both ADK and the SDK can call. */
public final class ShopFunctions {
  public static final List<Method> ALL = methodsOf(ShopFunctions.class);

  private ShopFunctions() {}

  public static String refund(String order, double amount) {
    return Shop.refund(order, amount);
  }

  public static String wipe(String target) {
    return Shop.wipe(target);
  }

  public static String ping() {
    return Shop.ping();
  }

  public static String explode() {
    return Shop.explode();
  }

  static List<Method> methodsOf(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .sorted(Comparator.comparing(Method::getName))
        .toList();
  }

  /** The same, done later and on another thread. */
  public static final class Deferred {
    private Deferred() {}

    public static Single<String> refund(String order, Double amount) {
      return later(() -> Shop.refund(order, amount));
    }

    public static Single<String> wipe(String target) {
      return later(() -> Shop.wipe(target));
    }

    public static Single<String> ping() {
      return later(Shop::ping);
    }

    public static Single<String> explode() {
      return later(Shop::explode);
    }

    private static Single<String> later(Callable<String> work) {
      return Single.fromCallable(work).subscribeOn(Schedulers.io());
    }
  }
}
