package deliberate.internal.store;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where the file store keeps each document. It has <i>parts</i>, each with a lock of its own. The
 * folders that grow with the traffic are spread over many {@link Segment}s, and each segment is a
 * part. All other documents are {@link DocumentFiles}, which together are one part.
 */
record StoreLayout(Path root) {
  /** The part that has a file for each document. It sorts first, as locks are taken. */
  static final String FILES = "";

  static final List<String> SEGMENTED = List.of("history", "limits", "masked");

  private static final int SEGMENTS = 32;

  /** Documents whose names differ only after a hyphen share a part. */
  static String partOf(String key) {
    int slash = key.indexOf('/');
    String folder = key.substring(0, Math.max(slash, 0));
    if (!SEGMENTED.contains(folder)) {
      return FILES;
    }
    int hyphen = key.indexOf('-', slash);
    return folder
        + "-"
        + Math.floorMod((hyphen < 0 ? key : key.substring(0, hyphen)).hashCode(), SEGMENTS);
  }

  static String folderOf(String part) {
    return part.substring(0, part.indexOf('-'));
  }

  /** The parts of a segmented folder that have been written to. */
  List<String> parts(String folder) {
    return IntStream.range(0, SEGMENTS)
        .mapToObj(number -> folder + "-" + number)
        .filter(part -> segment(part).toFile().exists())
        .toList();
  }

  Path segments() {
    return root.resolve("segments");
  }

  Path segment(String part) {
    return segments().resolve(part + ".data");
  }

  Path lock(String part) {
    return part.equals(FILES) ? root.resolve("redo") : segments().resolve(part + ".lock");
  }

  /**
   * Where version 1's files of a segmented folder wait until they have been moved into segments.
   */
  static String unmoved(String folder) {
    return folder + ".v1";
  }
}
