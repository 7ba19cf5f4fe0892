package deliberate.internal.record;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where runs are kept. Safe for many threads. */
public interface RunSource {
  String SUFFIX = ".jsonl";

  /** A run's file name, such as {@code run_01.jsonl}, and its size in bytes. */
  record Stored(String name, long size) implements Comparable<Stored> {
    @Override
    public int compareTo(Stored other) {
      return name.compareTo(other.name);
    }
  }

  /** Everything stored, by name and so oldest first. A folder may hold files that are no runs. */
  List<Stored> list() throws IOException;

  default List<String> names() throws IOException {
    return list().stream().map(Stored::name).toList();
  }

  interface NameReader {
    void accept(String name) throws IOException;
  }

  /** Hands over each name, in any order. A store of many runs does so in bounded memory. */
  default void forEachName(NameReader reader) throws IOException {
    for (String name : names()) {
      reader.accept(name);
    }
  }

  /** The run's exact bytes. Throws {@code NoSuchFileException} for a name that is not here. */
  InputStream open(String name) throws IOException;

  void delete(String name) throws IOException;

  /** Puts these lines in the place of a sealed run, if its last line still has this hash. */
  default void replace(String name, String oldHash, List<byte[]> lines) throws IOException {
    throw new IOException(location() + " can only be read");
  }

  /** The policy that records name by this digest, or null if it was not kept. */
  byte @Nullable [] policy(String digest) throws IOException;

  /** The place, for messages. It holds no password. */
  String location();

  /** A run's id, given its file name. */
  static String id(String name) {
    return name.endsWith(SUFFIX) ? name.substring(0, name.length() - SUFFIX.length()) : name;
  }
}
