package deliberate.internal.signing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The textual key encoding of RFC 7468. Text around the block is ignored, as OpenSSL does. */
final class Pem {
  static final String PRIVATE = "PRIVATE KEY";
  static final String PUBLIC = "PUBLIC KEY";
  static final String MAKE_ONE =
      "make a pair with `deliberate keygen --out NAME` or `openssl genpkey -algorithm ed25519`";

  private static final int MAX_BYTES = 64 * 1024;
  private static final Pattern BEGIN = Pattern.compile("-----BEGIN ([A-Z0-9 ]{1,40})-----");

  private Pem() {}

  static String write(String label, byte[] der) {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
  }

  static byte[] read(Path file, String label) {
    String text = text(file);
    String begin = "-----BEGIN " + label + "-----";
    int start = text.indexOf(begin);
    if (start < 0) {
      Matcher other = BEGIN.matcher(text);
      String none = "there is no \"" + begin + "\" line in ASCII or UTF-8 text; " + MAKE_ONE;
      throw new KeyFileException(file, other.find() ? wrongKind(other.group(1), label) : none);
    }
    int end = text.indexOf("-----END " + label + "-----", start);
    if (end < 0) {
      throw new KeyFileException(file, "the key is cut off before its END line; copy it again");
    }
    if (text.indexOf(begin, end) >= 0) {
      throw new KeyFileException(file, "there is more than one key; keep each in its own file");
    }
    try {
      return Base64.getDecoder()
          .decode(text.substring(start + begin.length(), end).replaceAll("\\s", ""));
    } catch (IllegalArgumentException e) {
      throw new KeyFileException(file, "the key's base64 text is damaged; copy it again");
    }
  }

  private static String wrongKind(String found, String wanted) {
    if (found.equals(PUBLIC)) {
      return "this is a public key, and signing needs the private one; give the .key file";
    }
    if (wanted.equals(PUBLIC) && found.endsWith(PRIVATE)) {
      return "this is a private key, and checking needs the public one; give the .pub file, or"
          + " make it with `openssl pkey -in KEY -pubout`";
    }
    if (found.startsWith("ENCRYPTED")) {
      return "the key is encrypted; write a plain copy with `openssl pkey -in KEY -out PLAIN`";
    }
    return "this is a \"" + found + "\", not an Ed25519 \"" + wanted + "\"; " + MAKE_ONE;
  }

  private static String text(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new KeyFileException(file, "the file is over 64 KiB, so it is no key; " + MAKE_ONE);
      }
      return new String(bytes, ISO_8859_1);
    } catch (NoSuchFileException e) {
      throw new KeyFileException(file, "there is no such file; check the path, or " + MAKE_ONE);
    } catch (AccessDeniedException e) {
      throw new KeyFileException(file, "this user may not read the key; check its permissions");
    } catch (IOException e) {
      throw new KeyFileException(file, "the key cannot be read: " + e.getMessage());
    }
  }
}
