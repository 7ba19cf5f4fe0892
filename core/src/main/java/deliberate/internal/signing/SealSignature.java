package deliberate.internal.signing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** A seal's last field. It signs every byte before its own value, and the rest is fixed text. */
public final class SealSignature {
  private static final String BEFORE_KEY =
      ",\"signature\":{\"algorithm\":\"ed25519\",\"public_key\":\"";
  private static final String BEFORE_VALUE = "\",\"value\":\"";
  private static final String END = "\"}}";

  private SealSignature() {}

  /** Adds the signature to a whole seal line, given and returned without its line end. */
  public static String sign(String unsignedLine, SigningKey key) {
    if (!unsignedLine.endsWith("}")) {
      throw new IllegalArgumentException("a seal line must end with its closing brace");
    }
    String open = unsignedLine.substring(0, unsignedLine.length() - 1);
    String signed = open + BEFORE_KEY + key.publicKey().base64() + BEFORE_VALUE;
    return signed + Base64.getEncoder().encodeToString(key.sign(signed.getBytes(UTF_8))) + END;
  }

  /** The line as it was before {@link #sign}. One that is not signed is returned as it is. */
  public static String unsigned(String line) {
    boolean isSigned = signer(line.getBytes(UTF_8)) != null;
    return isSigned ? line.substring(0, line.lastIndexOf(BEFORE_KEY)) + "}" : line;
  }

  /** The key that signed exactly these bytes, or null if they carry no signature that holds. */
  public static @Nullable VerifyingKey signer(byte[] line) {
    // One char a byte, so that offsets in the text are offsets in the line.
    String text = new String(line, ISO_8859_1);
    int field = text.lastIndexOf(BEFORE_KEY);
    int keyStart = field + BEFORE_KEY.length();
    int keyEnd = field < 0 ? -1 : text.indexOf(BEFORE_VALUE, keyStart);
    int valueStart = keyEnd + BEFORE_VALUE.length();
    int valueEnd = text.length() - END.length();
    if (keyEnd < 0 || !text.endsWith(END) || valueStart > valueEnd) {
      return null;
    }
    VerifyingKey key = VerifyingKey.fromBase64(text.substring(keyStart, keyEnd));
    String signature = text.substring(valueStart, valueEnd);
    return key != null && key.signed(Arrays.copyOf(line, valueStart), signature) ? key : null;
  }
}
