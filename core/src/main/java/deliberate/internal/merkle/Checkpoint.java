package deliberate.internal.merkle;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.journal.format.Sha256;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.signing.VerifyingKey;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A tree's size and root, in the form of c2sp.org/tlog-checkpoint. With a signature it is a signed
 * note (c2sp.org/signed-note), whose key is named after the origin.
 *
 * @param origin the ledger's name, without spaces or {@code +}
 * @param extensions further lines, which are signed too
 * @param signatures the note's signature lines, other signers' among them
 */
public record Checkpoint(
    String origin, long size, TreeHash root, List<String> extensions, List<String> signatures) {
  public static final int MAX_CHARS = 64 * 1024;

  private static final String DASH = "\u2014 ";
  private static final Pattern SIGNATURE = Pattern.compile(DASH + "[^ +]+ [A-Za-z0-9+/]{6,}={0,2}");
  private static final int MAX_SIGNATURES = 100;
  private static final byte ED25519 = 1;
  private static final int ID_BYTES = 4;

  public Checkpoint {
    if (!origin.matches("[!-~&&[^+]]+")) {
      throw new IllegalArgumentException("the first line is not a ledger's name");
    }
    if (size < 0 || !extensions.stream().allMatch(line -> line.matches("\\P{Cntrl}+"))) {
      throw new IllegalArgumentException("the size or a line after the root hash is not valid");
    }
    if (signatures.size() > MAX_SIGNATURES
        || !signatures.stream().allMatch(SIGNATURE.asMatchPredicate())) {
      throw new IllegalArgumentException(
          "the signature lines are damaged; copy the checkpoint again and save it as UTF-8");
    }
    extensions = List.copyOf(extensions);
    signatures = List.copyOf(signatures);
  }

  /** An unsigned checkpoint. */
  public Checkpoint(String origin, long size, TreeHash root) {
    this(origin, size, root, List.of(), List.of());
  }

  /**
   * Reads a note, signed or not, without checking a signature. A byte order mark, CRLF and space
   * around lines are what saving a copy adds, and are dropped.
   *
   * @throws IllegalArgumentException with the cause, if the text is no checkpoint
   */
  public static Checkpoint parse(String note) {
    if (note.length() > MAX_CHARS) {
      throw new IllegalArgumentException("the text is over 64 KiB, so it is no checkpoint");
    }
    List<String> lines = note.replace("\uFEFF", "").strip().lines().map(String::strip).toList();
    int end = lines.contains("") ? lines.indexOf("") : lines.size();
    if (end < 3 || !lines.get(1).matches("0|[1-9][0-9]{0,17}")) {
      throw new IllegalArgumentException(
          "a checkpoint begins with three lines: the ledger's name, its size and its root hash");
    }
    return new Checkpoint(
        lines.get(0),
        Long.parseLong(lines.get(1)),
        TreeHash.parse(lines.get(2)),
        lines.subList(3, end),
        lines.stream().skip(end).filter(line -> !line.isEmpty()).toList());
  }

  /** The text that signatures cover. */
  public String body() {
    StringBuilder body = new StringBuilder(origin + "\n" + size + "\n" + root + "\n");
    extensions.forEach(line -> body.append(line).append('\n'));
    return body.toString();
  }

  /** The whole note, which is the body alone if nobody signed it. */
  public String note() {
    return signatures.isEmpty() ? body() : body() + "\n" + String.join("\n", signatures) + "\n";
  }

  /** This checkpoint with one more signature. */
  public Checkpoint sign(SigningKey key) {
    byte[] signature = key.sign(body().getBytes(UTF_8));
    ByteBuffer value = ByteBuffer.allocate(ID_BYTES + signature.length);
    value.put(keyId(key.publicKey())).put(signature);
    List<String> lines = new ArrayList<>(signatures);
    lines.add(DASH + origin + " " + base64(value.array()));
    return new Checkpoint(origin, size, root, extensions, lines);
  }

  public boolean signedBy(VerifyingKey key) {
    String start = DASH + origin + " ";
    for (String line : signatures) {
      // Base64 of the key's id and a 64-byte signature.
      if (line.startsWith(start) && line.substring(start.length()).matches("[^=]{91}=")) {
        byte[] value = Base64.getDecoder().decode(line.substring(start.length()));
        String signature = base64(Arrays.copyOfRange(value, ID_BYTES, value.length));
        if (Arrays.equals(Arrays.copyOf(value, ID_BYTES), keyId(key))
            && key.signed(body().getBytes(UTF_8), signature)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The key as other tools for signed notes take it: {@code name+id+key}. */
  public String verifierKey(VerifyingKey key) {
    return origin + "+" + HexFormat.of().formatHex(keyId(key)) + "+" + base64(typed(key));
  }

  private byte[] keyId(VerifyingKey key) {
    MessageDigest digest = Sha256.create();
    digest.update((origin + "\n").getBytes(UTF_8));
    return Arrays.copyOf(digest.digest(typed(key)), ID_BYTES);
  }

  private static byte[] typed(VerifyingKey key) {
    byte[] raw = key.raw();
    return ByteBuffer.allocate(1 + raw.length).put(ED25519).put(raw).array();
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
