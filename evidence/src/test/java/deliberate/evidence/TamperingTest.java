package deliberate.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import deliberate.internal.check.RunChecker;
import deliberate.internal.signing.VerifyingKey;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

class TamperingTest {
  private static SampleRuns runs;
  private static byte[] run;
  private static List<VerifyingKey> keys;
  private static Path pack;

  @BeforeContainer
  static void record() throws IOException {
    runs = SampleRuns.in(Files.createTempDirectory("tampering"));
    run = Files.readAllBytes(runs.stopped());
    keys = List.of(VerifyingKey.read(runs.publicKey()));
    pack = runs.home().resolve("pack");
    Evidence.export(runs.dir()).sign(runs.privateKey(), "ci").writeTo(pack);
  }

  @AfterContainer
  static void clean() throws IOException {
    try (Stream<Path> files = Files.walk(runs.home())) {
      files.sorted((a, b) -> b.compareTo(a)).forEach(file -> file.toFile().delete());
    }
  }

  @Example
  void aChangeAtEachByteIsFound() throws IOException {
    assertThat(passes(run)).isTrue();
    for (int i = 0; i < run.length; i++) {
      byte[] changed = run.clone();
      changed[i] ^= 1;
      assertThat(passes(changed)).as("byte %d", i).isFalse();
    }
  }

  @Example
  void whatAnEditorAddsIsFound() throws IOException {
    String text = new String(run, UTF_8);
    for (String saved :
        List.of(
            "\uFEFF" + text, text.replace("\n", "\r\n"), text + "\n", "\n" + text, text.strip())) {
      assertThat(passes(saved.getBytes(UTF_8))).isFalse();
    }
  }

  @Property(tries = 300, seed = "1", edgeCases = EdgeCasesMode.NONE)
  void anySpliceIsFoundAndStillShown(
      @ForAll int at, @ForAll @IntRange(max = 40) int cut, @ForAll @Size(max = 4) byte[] added)
      throws IOException {
    byte[] changed = splice(run, at, cut, added);
    assertThat(passes(changed)).isEqualTo(Arrays.equals(changed, run));
    RecordFuzzTarget.fuzzerTestOneInput(changed);
  }

  @Property(tries = 200, seed = "2")
  void onlyTheSealedOrderOfLinesPasses(
      @ForAll @Size(max = 5) List<@IntRange(max = 4) Integer> order) throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(runs.stopped()));
    lines.addAll(Files.readAllLines(runs.quiet()));
    StringBuilder text = new StringBuilder();
    order.forEach(index -> text.append(lines.get(index)).append('\n'));
    assertThat(passes(text.toString().getBytes(UTF_8)))
        .isEqualTo(order.equals(List.of(0, 1, 2)) || order.equals(List.of(3, 4)));
  }

  @Property(tries = 120, seed = "3", edgeCases = EdgeCasesMode.NONE)
  void anySpliceOfAPacksOwnFilesIsFound(
      @ForAll @IntRange(max = 2) int which,
      @ForAll int at,
      @ForAll @IntRange(max = 40) int cut,
      @ForAll @Size(max = 4) byte[] added)
      throws IOException {
    String name = PackFuzzTarget.FILES.get(which);
    byte[] changed = splice(Files.readAllBytes(pack.resolve(name)), at, cut, added);
    assertThatCode(() -> PackFuzzTarget.replace(pack, name, changed)).doesNotThrowAnyException();
  }

  private static byte[] splice(byte[] bytes, int at, int cut, byte[] added) {
    int from = Math.floorMod(at, bytes.length + 1);
    int to = Math.min(bytes.length, from + cut);
    var out = new ByteArrayOutputStream();
    out.write(bytes, 0, from);
    out.writeBytes(added);
    out.write(bytes, to, bytes.length - to);
    return out.toByteArray();
  }

  private static boolean passes(byte[] bytes) throws IOException {
    return RunChecker.check("run.jsonl", new ByteArrayInputStream(bytes), keys).valid();
  }
}
