package deliberate.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** AES-256-GCM, as Base64 text that opens only in the place that it was sealed for. */
final class Encryption {
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BYTES = 16;

  /** Setting up a cipher takes longer than using it on an event, so each is used again. */
  private final Queue<Cipher> spareCiphers = new ArrayBlockingQueue<>(16);

  String seal(SecretKeySpec key, String place, byte[] content) {
    byte[] nonce = StoreKey.random(NONCE_BYTES);
    try {
      byte[] sealed = crypt(Cipher.ENCRYPT_MODE, key, nonce, place, content);
      return Base64.getEncoder()
          .encodeToString(
              ByteBuffer.allocate(NONCE_BYTES + sealed.length).put(nonce).put(sealed).array());
    } catch (GeneralSecurityException e) {
      throw new StoreException("this JVM cannot encrypt with AES-GCM: " + e, e);
    }
  }

  /** Null unless it was sealed under this key, for this place. */
  byte @Nullable [] open(SecretKeySpec key, String place, String sealed) {
    try {
      byte[] bytes = Base64.getDecoder().decode(sealed);
      if (bytes.length < NONCE_BYTES + TAG_BYTES) {
        return null;
      }
      byte[] content = Arrays.copyOfRange(bytes, NONCE_BYTES, bytes.length);
      return crypt(Cipher.DECRYPT_MODE, key, Arrays.copyOf(bytes, NONCE_BYTES), place, content);
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      return null;
    }
  }

  private byte[] crypt(int mode, SecretKeySpec key, byte[] nonce, String place, byte[] content)
      throws GeneralSecurityException {
    Cipher spare = spareCiphers.poll();
    Cipher cipher = spare != null ? spare : Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, key, new GCMParameterSpec(8 * TAG_BYTES, nonce));
    cipher.updateAAD(place.getBytes(UTF_8));
    byte[] result = cipher.doFinal(content);
    spareCiphers.offer(cipher);
    return result;
  }
}
