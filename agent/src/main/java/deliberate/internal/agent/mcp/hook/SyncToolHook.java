package deliberate.internal.agent.mcp.hook;

import deliberate.api.Registration;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.run.CallScope;
import java.lang.reflect.RecordComponent;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Follows a call to the thread where the SDK runs a sync tool, so that what the tool does there is
 * inside the call: a guarded method is not judged twice, and a nested call has its parent.
 */
public final class SyncToolHook implements Hook {
  /** By the request, which is the one object that both threads see. */
  private static final WeakIdentityMap<Object, CallScope> HANDED_OVER = new WeakIdentityMap<>();

  private final Inside inside;
  private final Outside outside;

  public SyncToolHook(AdapterServices services) {
    inside = new Inside(services);
    outside = new Outside(services);
  }

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    hooked.args()[0] = inside.wrapped(hooked.args()[0]);
    outside.enter(hooked);
  }

  /** Wraps the handler of the tool specification that a method returns. */
  abstract static class Side implements Hook {
    abstract Object handle(BiFunction<Object, Object, Object> tool, Object context, Object request);

    @Override
    public void enter(HookedCall hooked) {
      hooked.onReturn(this::wrapped);
    }

    /** There are four such records, and before 1.0 two of them have a third part. */
    @SuppressWarnings("unchecked")
    @Nullable Object wrapped(@Nullable Object specification) throws ReflectiveOperationException {
      if (specification == null) {
        return null;
      }
      RecordComponent[] parts = specification.getClass().getRecordComponents();
      Class<?>[] types = new Class<?>[parts.length];
      Object[] values = new Object[parts.length];
      for (int i = 0; i < parts.length; i++) {
        types[i] = parts[i].getType();
        values[i] = parts[i].getAccessor().invoke(specification);
        if (parts[i].getName().equals("callHandler") && values[i] != null) {
          var tool = (BiFunction<Object, Object, Object>) values[i];
          values[i] =
              (BiFunction<Object, Object, Object>)
                  (context, request) -> handle(tool, context, request);
        }
      }
      return specification.getClass().getConstructor(types).newInstance(values);
    }
  }

  /** An async tool, which is called on the gate's thread. */
  public static final class Outside extends Side {
    private final AdapterServices services;

    public Outside(AdapterServices services) {
      this.services = services;
    }

    @Override
    Object handle(BiFunction<Object, Object, Object> tool, Object context, Object request) {
      CallScope scope = services.scopes().current();
      if (scope != null) {
        HANDED_OVER.put(request, scope);
      }
      return tool.apply(context, request);
    }
  }

  /** The sync tool behind it. */
  public static final class Inside extends Side {
    private final AdapterServices services;

    public Inside(AdapterServices services) {
      this.services = services;
    }

    @Override
    Object handle(BiFunction<Object, Object, Object> tool, Object context, Object request) {
      CallScope scope = HANDED_OVER.get(request);
      try (Registration unused = scope == null ? null : services.scopes().enter(scope)) {
        return tool.apply(context, request);
      }
    }
  }
}
