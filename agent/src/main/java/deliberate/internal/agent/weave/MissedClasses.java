package deliberate.internal.agent.weave;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.thread.FullHeap;
import deliberate.internal.thread.PeriodicTask;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Weaves the classes that loaded without passing the {@link Weaver}: before the agent came, or with
 * too little heap or stack for the JVM to call it.
 */
public final class MissedClasses {
  private static final long CHECK_MILLIS = 100;

  /** A class that was loading during one look is found by a later one. */
  private static final int LOOKS_AFTER_A_FULL_HEAP = 10;

  /** Nothing tells of a full stack. Looking more often would keep dead classes from unloading. */
  private static final int CHECKS_BETWEEN_LOOKS = 600;

  private final Weaver weaver;
  private final Instrumentation instrumentation;
  private final UnhookableClasses unhookable;
  private final AdapterServices services;

  /** The JVM clears every soft reference before it runs out of memory. */
  private SoftReference<Object> heapHasHeld = new SoftReference<>(new Object());

  private long checksSinceFullHeap = LOOKS_AFTER_A_FULL_HEAP;

  public MissedClasses(
      Weaver weaver,
      Instrumentation instrumentation,
      UnhookableClasses unhookable,
      AdapterServices services) {
    this.weaver = weaver;
    this.instrumentation = instrumentation;
    this.unhookable = unhookable;
    this.services = services;
  }

  /**
   * Weaves what is loaded already, and starts to watch. If a class cannot be woven and the policy
   * is enforced, it throws, once it has woven the others.
   */
  public void start() {
    IllegalStateException failure = null;
    for (Class<?> loaded : find()) {
      if (weaver.wantsLoaded(loaded)) {
        IllegalStateException unguarded = weave(loaded);
        failure = unguarded == null ? failure : unguarded;
      } else {
        weaver.seen().add(loaded);
      }
    }
    unhookable.run();
    if (failure != null && services.gate().failsClosed()) {
      throw failure;
    }
    new PeriodicTask("hook missed classes", CHECK_MILLIS, 0, this::check, unhookable::warnOnce)
        .start();
  }

  /** Weaves and reports the classes that were missed since the start. */
  public synchronized void look() {
    for (Class<?> loaded : find()) {
      FullHeap.requireRoom();
      if (weave(loaded) == null && weaver.seen().isWoven(loaded)) {
        unhookable.wovenLate(loaded.getName());
      }
    }
  }

  private void check() {
    if (heapHasHeld.get() == null) {
      heapHasHeld = new SoftReference<>(new Object());
      checksSinceFullHeap = 0;
    }
    if (checksSinceFullHeap < LOOKS_AFTER_A_FULL_HEAP
        || checksSinceFullHeap % CHECKS_BETWEEN_LOOKS == 0) {
      look();
    }
    checksSinceFullHeap++;
  }

  private List<Class<?>> find() {
    List<Class<?>> missed = new ArrayList<>();
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (instrumentation.isModifiableClass(loaded) && weaver.hasMissed(loaded)) {
        missed.add(loaded);
      }
    }
    return missed;
  }

  /** Null unless the class stays unguarded, which it reports too. */
  private @Nullable IllegalStateException weave(Class<?> loaded) {
    try {
      instrumentation.retransformClasses(loaded);
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
      String cause = loaded.getName() + " was loaded already and cannot be hooked (" + e + ")";
      if (e instanceof NoClassDefFoundError) {
        // It cannot be linked, so none of it can run yet.
        unhookable.warnOnce(cause);
      } else {
        unhookable.unblockable(cause);
        return new IllegalStateException(cause, e);
      }
    }
    return null;
  }
}
