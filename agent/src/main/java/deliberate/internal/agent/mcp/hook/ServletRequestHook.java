package deliberate.internal.agent.mcp.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.mcp.WaitingClient;
import org.jspecify.annotations.Nullable;

/**
 * Notes the servlet response that a thread is working on, so that a held call can tell when its
 * client hangs up. A reactive transport needs none of this: it cancels the call's subscription.
 */
public record ServletRequestHook(AdapterServices services) implements Hook {
  /** Typed loosely, since a stdio server has no servlet classes. */
  private static final ThreadLocal<Object> RESPONSE = new ThreadLocal<>();

  @Override
  public void enter(HookedCall hooked) {
    RESPONSE.set(hooked.args()[1]);
    hooked.closeAtEnd(RESPONSE::remove);
  }

  /** The client of this thread's request, whose answer is an event stream or else JSON. */
  static WaitingClient client(boolean getsEvents) {
    Object own = RESPONSE.get();
    if (own != null) {
      return ServletClient.ofWriter(own, getsEvents);
    }
    Object spring = SpringMvc.response();
    return spring == null ? () -> true : ServletClient.ofStream(spring, getsEvents);
  }

  /** Spring's transports are not servlets, but Spring keeps the response for the thread. */
  private static final class SpringMvc {
    private static final @Nullable Class<?> HOLDER = holder();

    private static @Nullable Class<?> holder() {
      try {
        return Class.forName("org.springframework.web.context.request.RequestContextHolder");
      } catch (ClassNotFoundException noSpring) {
        return null;
      }
    }

    static @Nullable Object response() {
      try {
        Object held = HOLDER == null ? null : HOLDER.getMethod("getRequestAttributes").invoke(null);
        return held == null ? null : held.getClass().getMethod("getResponse").invoke(held);
      } catch (ReflectiveOperationException notServlet) {
        return null;
      }
    }
  }
}
