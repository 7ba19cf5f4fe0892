package deliberate.internal.agent.weave;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Attaches a value to one of the host's objects, in place of a field that advice may not add. */
public final class WeakIdentityMap<K, V> {
  private final Map<Key, V> values = new ConcurrentHashMap<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

  /** The value must not refer to the key. */
  public void put(K key, V value) {
    for (Reference<?> gone; (gone = collected.poll()) != null; ) {
      values.remove((Key) gone);
    }
    values.put(new Key(key, collected), value);
  }

  public @Nullable V get(@Nullable K key) {
    return key == null ? null : values.get(new Key(key, null));
  }

  public void remove(K key) {
    values.remove(new Key(key, null));
  }

  private static final class Key extends WeakReference<Object> {
    private final int hash;

    Key(Object key, @Nullable ReferenceQueue<Object> queue) {
      super(key, queue);
      hash = System.identityHashCode(key);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return this == other || (other instanceof Key key && get() != null && key.refersTo(get()));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
