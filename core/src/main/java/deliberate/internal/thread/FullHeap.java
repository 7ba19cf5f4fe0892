package deliberate.internal.thread;

import org.jspecify.annotations.Nullable;

/**
 * Whether the heap has run out. Background work waits while it has: the JVM gives up for good on a
 * class that is first set up on a full heap, and that class may be one that the host needs too.
 */
public final class FullHeap {
  /** Many times what setting up a class takes. */
  private static final int ROOM_BYTES = 2 << 20;

  private static final int MAX_CAUSES = 8;

  /** Looked up now, since looking a class up needs memory. */
  private static final Class<?> ERROR = OutOfMemoryError.class;

  private static volatile boolean hasRunOut;

  @SuppressWarnings("UnusedVariable") // written so that the allocation is not optimised away
  private static volatile byte @Nullable [] room;

  private FullHeap() {}

  /** Takes note of a failure, if a lack of memory caused it. This allocates nothing. */
  public static void note(Throwable failure) {
    Throwable cause = failure;
    for (int i = 0; i < MAX_CAUSES && cause != null; i++, cause = cause.getCause()) {
      if (ERROR.isInstance(cause)) {
        hasRunOut = true;
      }
    }
  }

  /**
   * Only asking for memory tells, since the JVM's own figure counts garbage. It asks only after an
   * error, so it is never the first to set off {@code -XX:+ExitOnOutOfMemoryError}.
   */
  public static boolean lasts() {
    if (hasRunOut) {
      try {
        requireRoom();
        hasRunOut = false;
      } catch (OutOfMemoryError stillFull) {
        return true;
      }
    }
    return false;
  }

  /** A fault in words, with the remedy if it is a class that the JVM has given up on. */
  public static String describe(Throwable fault) {
    String text = fault.toString();
    return text.contains("Could not initialize class") ? text + "; restart this process" : text;
  }

  /** Throws an {@link OutOfMemoryError} unless there is room to set up classes. */
  public static void requireRoom() {
    room = new byte[ROOM_BYTES];
    room = null;
  }
}
