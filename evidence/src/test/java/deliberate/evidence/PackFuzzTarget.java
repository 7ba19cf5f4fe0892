package deliberate.evidence;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A Jazzer target: with one of its files replaced, a signed pack fails, and nothing is thrown. */
public final class PackFuzzTarget {
  static final List<String> FILES = List.of("CHECKSUMS.txt", "manifest.json", "signature.json");

  private static Path pack;

  private PackFuzzTarget() {}

  public static void fuzzerInitialize() throws IOException {
    SampleRuns runs = SampleRuns.in(Files.createTempDirectory("pack-fuzz"));
    pack = runs.home().resolve("pack");
    Evidence.export(runs.dir()).sign(runs.privateKey(), "ci").writeTo(pack);
  }

  public static void fuzzerTestOneInput(byte[] data) throws IOException {
    for (String name : FILES) {
      replace(pack, name, data);
    }
  }

  static void replace(Path pack, String name, byte[] data) throws IOException {
    Path file = pack.resolve(name);
    byte[] original = Files.readAllBytes(file);
    try {
      Files.write(file, data);
      if (Evidence.verify(pack).ok() != Arrays.equals(data, original)) {
        throw new AssertionError("a changed " + name + " passed");
      }
    } finally {
      Files.write(file, original);
    }
  }
}
