package deliberate.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunIntegrity;
import deliberate.internal.check.RunReport;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.signing.VerifyingKey;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a pack. It opens only the plain files that it finds by walking the pack's folder. */
public final class PackVerifier {
  private static final Pattern LISTED =
      Pattern.compile("(\\p{XDigit}{64}) [ *](.+)", Pattern.DOTALL);
  private static final int MAX_SIGNATURE_BYTES = 64 * 1024;
  private static final int MAX_PROBLEMS = 100;

  /** How much heap each byte of the list of checksums comes to take. */
  private static final int HEAP_A_BYTE = 5;

  private final Path pack;
  private final PackTrust trust;
  private final Map<String, String> lastHashes = new HashMap<>();
  private final Map<String, String> listed = new LinkedHashMap<>();
  private final List<PackReport.Problem> problems = new ArrayList<>();
  private long runs;

  private PackVerifier(Path pack, PackTrust trust) {
    this.pack = pack;
    this.trust = trust;
  }

  public static PackReport verify(Path pack, PackTrust trust, DoubleConsumer progress)
      throws IOException {
    if (!Files.isDirectory(pack)) {
      throw new NoSuchFileException(pack.toString(), null, "a pack is a folder");
    }
    return new PackVerifier(pack.toRealPath(), trust).verify(progress);
  }

  private PackReport verify(DoubleConsumer progress) throws IOException {
    long size = pack.resolve(Checksums.FILE).toFile().length();
    String tooSmall = size > Checksums.MAX_BYTES ? null : Checksums.heapAdvice(HEAP_A_BYTE * size);
    if (tooSmall != null) {
      throw new IOException(pack + " was not checked: for a pack of this size, " + tooSmall);
    }
    byte[] checksums = read(Checksums.FILE, Checksums.MAX_BYTES);
    if (checksums == null) {
      problem(Checksums.FILE, "it is missing, too large or no plain file; is this folder a pack?");
      return new PackReport(0, 0, null, null, null, problems);
    }
    readList(checksums);
    checkFiles(progress);
    Manifest manifest = checkManifest();
    VerifyingKey signer = checkSignature(checksums, manifest);
    String signedBy = signer == null ? null : signer.base64();
    String keyId = signer == null ? null : manifest.keyId();
    ProofReport proofs =
        problems.isEmpty()
            ? new ProofVerifier(pack, this::problem).verify(lastHashes, manifest.leftOut(), trust)
            : null;
    return new PackReport(listed.size(), runs, signedBy, keyId, proofs, problems);
  }

  private void readList(byte[] checksums) {
    Iterator<String> lines =
        new BufferedReader(new InputStreamReader(new ByteArrayInputStream(checksums), UTF_8))
            .lines()
            .iterator();
    for (int number = 1; lines.hasNext() && problems.size() <= MAX_PROBLEMS; number++) {
      Matcher line = LISTED.matcher(lines.next());
      if (!line.matches()) {
        problem(
            Checksums.FILE, "line " + number + " is not a SHA-256 and a path; the list was edited");
      } else if (!Checksums.isPlain(line.group(2))) {
        problem(line.group(2), "this listed path leaves the pack; it was not opened");
      } else if (listed.put(line.group(2), line.group(1).toLowerCase(Locale.ROOT)) != null) {
        problem(line.group(2), "it is listed twice");
      }
    }
  }

  private void checkFiles(DoubleConsumer progress) throws IOException {
    Set<String> unseen = new HashSet<>(listed.keySet());
    try (Stream<Path> walk = Files.walk(pack)) {
      for (Iterator<Path> files = walk.iterator(); files.hasNext(); ) {
        Path file = files.next();
        String path = pack.relativize(file).toString().replace(File.separatorChar, '/');
        if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
          continue;
        }
        boolean isListed = unseen.remove(path);
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
          problem(
              path, "it is a link or special file, which may leave the pack; it was not opened");
        } else if (isListed) {
          checkFile(file, path);
          progress.accept(1 - (double) unseen.size() / listed.size());
        } else if (!path.equals(Checksums.FILE) && !path.equals(PackSignature.FILE)) {
          problem(path, "it was added: " + Checksums.FILE + " does not list it");
        }
      }
    }
    unseen.stream().sorted().forEach(path -> problem(path, "it is missing"));
  }

  private void checkFile(Path file, String path) throws IOException {
    String hash = Checksums.of(file);
    if (!hash.equals(listed.get(path))) {
      problem(path, "it was changed: its SHA-256 is not the listed one");
    } else if (path.startsWith("policies/") && !path.equals("policies/" + hash + ".json")) {
      problem(path, "it was changed: its SHA-256 is not its name");
    }
    if (path.startsWith("runs/")) {
      runs++;
      RunReport run = RunChecker.check(path, Files.newInputStream(file), List.of());
      lastHashes.put(path, run.lastHash());
      if (run.integrity() == RunIntegrity.BROKEN || run.foreign()) {
        problem(path, run.errors().get(0).located());
      }
    }
  }

  private Manifest checkManifest() {
    Manifest unreadable = new Manifest(null, null, null, null);
    Path file = pack.resolve(Manifest.FILE);
    if (!listed.containsKey(Manifest.FILE)) {
      problem(Manifest.FILE, Checksums.FILE + " does not list it, and every pack has one");
    }
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      return unreadable;
    }
    Set<String> undescribed = new LinkedHashSet<>();
    listed.keySet().stream().filter(path -> path.startsWith("runs/")).forEach(undescribed::add);
    try {
      Manifest manifest = Manifest.read(file, (path, hash) -> checkEntry(path, hash, undescribed));
      if (!String.valueOf(Manifest.VERSION).equals(manifest.version())) {
        problem(
            Manifest.FILE,
            "its version is %s, and this program reads %s"
                .formatted(manifest.version(), Manifest.VERSION));
      }
      undescribed.forEach(path -> problem(path, "the manifest does not describe this run"));
      return manifest;
    } catch (IOException e) {
      problem(Manifest.FILE, "it cannot be read as JSON");
      return unreadable;
    }
  }

  private void checkEntry(String path, String hash, Set<String> undescribed) {
    if (hash.equals(listed.get(path))) {
      undescribed.remove(path);
    } else {
      problem(path, "the manifest and " + Checksums.FILE + " disagree about it");
    }
  }

  private @Nullable VerifyingKey checkSignature(byte[] checksums, Manifest manifest)
      throws IOException {
    List<VerifyingKey> trusted = trust.packKeys();
    if (Files.notExists(pack.resolve(PackSignature.FILE), NOFOLLOW_LINKS)) {
      if (manifest.publicKey() != null) {
        problem(PackSignature.FILE, "it was stripped: the manifest says that the pack is signed");
      } else if (!trusted.isEmpty()) {
        problem(PackSignature.FILE, "it is missing, so none of the given keys signed this pack");
      }
      return null;
    }
    byte[] bytes = read(PackSignature.FILE, MAX_SIGNATURE_BYTES);
    String value = signatureIn(bytes);
    String publicKey = String.valueOf(manifest.publicKey());
    VerifyingKey key = VerifyingKey.fromBase64(publicKey);
    String expected = new PackSignature(manifest.keyId(), publicKey, value).text();
    if (key == null || !Arrays.equals(bytes, expected.getBytes(UTF_8))) {
      problem(PackSignature.FILE, "it was changed, or names another signer than the manifest does");
      return null;
    }
    if (!key.signed(checksums, value)) {
      problem(
          Checksums.FILE, "it does not match " + PackSignature.FILE + ": one of them was changed");
      return null;
    }
    if (!trusted.isEmpty() && !trusted.contains(key)) {
      problem(PackSignature.FILE, "the pack was signed by another key: " + key.base64());
    }
    return key;
  }

  private static String signatureIn(byte @Nullable [] bytes) {
    try {
      return bytes == null
          ? ""
          : String.valueOf(Json.parseObject(new String(bytes, UTF_8)).get("signature"));
    } catch (JsonException e) {
      return "";
    }
  }

  private byte @Nullable [] read(String name, int limit) throws IOException {
    Path file = pack.resolve(name);
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS) || Files.size(file) > limit) {
      return null;
    }
    return Files.readAllBytes(file);
  }

  private void problem(String file, String message) {
    if (problems.size() < MAX_PROBLEMS) {
      problems.add(new PackReport.Problem(file, message));
    } else if (problems.size() == MAX_PROBLEMS) {
      problems.add(new PackReport.Problem(".", "there are more problems than these"));
    }
  }
}
