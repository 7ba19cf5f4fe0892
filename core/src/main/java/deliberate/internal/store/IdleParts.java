package deliberate.internal.store;

import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The parts of one file store that are open and unlocked. Opening a part's files costs more than
 * most changes to it.
 */
final class IdleParts {
  private final Path root;
  private final Map<String, String> monitors = new ConcurrentHashMap<>();
  private final Map<String, OpenPart> open = new ConcurrentHashMap<>();
  private final AtomicBoolean isWatched = new AtomicBoolean();

  /** Its thread starts only in a process that has kept a part open. */
  private static final class Unreachable {
    static final Cleaner CLEANER = Cleaner.create();
  }

  record OpenPart(LockFile lock, Segment segment) {}

  IdleParts(Path root) {
    this.root = root;
  }

  /**
   * Left to themselves, a forgotten store's files would be closed without their monitors, which
   * would drop another instance's locks.
   */
  void closeOnceUnreachable(Store owner) {
    if (!open.isEmpty() && !isWatched.getAndSet(true)) {
      Unreachable.CLEANER.register(owner, this::closeAll);
    }
  }

  /** An interned string is the one monitor that every instance shares, in every class loader. */
  String monitor(String part) throws IOException {
    String monitor = monitors.get(part);
    if (monitor == null) {
      monitor =
          ("deliberate store " + root.toRealPath() + (part.isEmpty() ? "" : " " + part)).intern();
      monitors.put(part, monitor);
    }
    return monitor;
  }

  boolean has(String part) {
    return open.containsKey(part);
  }

  @Nullable OpenPart take(String part) {
    return open.remove(part);
  }

  void put(String part, OpenPart files) {
    open.put(part, files);
  }

  void closeAll() {
    monitors.forEach(
        (part, monitor) -> {
          synchronized (monitor) {
            OpenPart files = take(part);
            if (files != null) {
              LockedParts.closeQuietly(files.segment());
              LockedParts.closeQuietly(files.lock());
            }
          }
        });
  }
}
