package deliberate.internal.config;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that one reading of a config went by, each as it was just before it was read. */
public final class ConfigFiles {
  private static final int MAX_BYTES = (1 << 20) + 1;

  private final Map<Path, State> states = new LinkedHashMap<>();

  /** Times alone miss a quick second save, and contents alone miss a link that was swapped. */
  private record State(@Nullable Path real, @Nullable FileTime modified, ByteBuffer content) {
    static final State UNREADABLE = new State(null, null, ByteBuffer.allocate(0));

    static State of(Path file) {
      // Reading a pipe would use it up.
      if (!Files.isRegularFile(file)) {
        return UNREADABLE;
      }
      try (InputStream in = Files.newInputStream(file)) {
        ByteBuffer content = ByteBuffer.wrap(in.readNBytes(MAX_BYTES));
        return new State(file.toRealPath(), Files.getLastModifiedTime(file), content);
      } catch (IOException e) {
        return UNREADABLE;
      }
    }
  }

  /** Returns false if the file has been noted already. */
  boolean note(Path file) {
    return !states.containsKey(file) && states.put(file, State.of(file)) == null;
  }

  List<Path> paths() {
    return List.copyOf(states.keySet());
  }

  /** Whether none has been saved, replaced, made or removed since. */
  public boolean areUntouched() {
    return states.keySet().stream().allMatch(file -> State.of(file).equals(states.get(file)));
  }

  /** The first whose content is now another, or null. */
  public @Nullable Path firstChanged() {
    for (Map.Entry<Path, State> file : states.entrySet()) {
      if (!State.of(file.getKey()).content().equals(file.getValue().content())) {
        return file.getKey();
      }
    }
    return null;
  }
}
