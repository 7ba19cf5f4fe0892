package deliberate.internal.policy;

import deliberate.internal.pack.MadeFiles;
import java.util.LinkedHashSet;
import java.util.Set;

/** The files that a conversation has made. The oldest are forgotten, which only tightens. */
final class ScratchFiles {
  private static final int MAX_FILES = 500;

  private final Set<String> paths = new LinkedHashSet<>();
  private long chars;

  void add(MadeFiles files) {
    for (String path : files.made()) {
      chars += paths.add(path) ? path.length() : 0;
      if (paths.size() > MAX_FILES) {
        remove(paths.iterator().next());
      }
    }
    files.replaced().forEach(this::remove);
  }

  boolean has(String path) {
    return paths.contains(path);
  }

  long bytes() {
    return 100L * paths.size() + 2 * chars;
  }

  private void remove(String path) {
    chars -= paths.remove(path) ? path.length() : 0;
  }
}
