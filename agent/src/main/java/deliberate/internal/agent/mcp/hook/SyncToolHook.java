package deliberate.internal.agent.mcp.hook;

import deliberate.api.Registration;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.engine.Engine;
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

  public SyncToolHook(Engine engine) {
    inside = new Inside(engine);
    outside = new Outside(engine);
  }

  @Override
  public void enter(HookedCall join) throws ReflectiveOperationException {
    join.args()[0] = inside.wrapped(join.args()[0]);
    outside.enter(join);
  }

  /** Wraps the handler of the tool specification that a method returns. */
  abstract static class Side implements Hook {
    abstract Object handle(BiFunction<Object, Object, Object> tool, Object context, Object request);

    @Override
    public void enter(HookedCall join) {
      join.onReturn(this::wrapped);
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
    private final Engine engine;

    public Outside(Engine engine) {
      this.engine = engine;
    }

    @Override
    Object handle(BiFunction<Object, Object, Object> tool, Object context, Object request) {
      CallScope scope = engine.scopes().current();
      if (scope != null) {
        HANDED_OVER.put(request, scope);
      }
      return tool.apply(context, request);
    }
  }

  /** The sync tool behind it. */
  public static final class Inside extends Side {
    private final Engine engine;

    public Inside(Engine engine) {
      this.engine = engine;
    }

    @Override
    Object handle(BiFunction<Object, Object, Object> tool, Object context, Object request) {
      CallScope scope = HANDED_OVER.get(request);
      try (Registration unused = scope == null ? null : engine.scopes().enter(scope)) {
        return tool.apply(context, request);
      }
    }
  }
}
