package deliberate.internal.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tells the names of secrets from other names, in any of snake, kebab, dotted and camel case. */
public final class SecretKeys {
  /** A name is a secret's if its last words, joined, are one of these. */
  private static final Set<String> ENDINGS =
      words(
"""
password passwords passwd pwd passphrase passcode pgpassword secret secrets
secretstring secretvalue clientsecret token accesstoken authtoken refreshtoken jwt
bearer apikey accesskey accountkey privatekey secretkey signingkey encryptionkey
masterkey sshkey secretkeybase authorization cookie credential credentials cvv cvc
""");

  /** Tokens that grant nothing. */
  private static final Set<String> HARMLESS =
      words(
"""
pagetoken nexttoken paginationtoken continuationtoken cursortoken synctoken
idempotencytoken cancellationtoken pertoken
""");

  private static final int MAX_WORDS = 3;

  // Names come from models, so what is remembered of them is bounded.
  private static final int MAX_KNOWN = 2_048;
  private static final int MAX_KNOWN_LENGTH = 64;

  private final List<String> configured = new ArrayList<>();
  private final Map<String, Boolean> known = new ConcurrentHashMap<>();

  public SecretKeys(List<String> keys) {
    for (String key : keys) {
      configured.add(letters(key, 0));
    }
  }

  public boolean isSecret(String key) {
    Boolean secret = known.get(key);
    if (secret == null) {
      secret = endsAsSecret(key);
      if (key.length() <= MAX_KNOWN_LENGTH && known.size() < MAX_KNOWN) {
        known.put(key, secret);
      }
    }
    return secret;
  }

  private static Set<String> words(String lines) {
    return Set.of(lines.replace('\n', ' ').strip().split(" ", -1));
  }

  private boolean endsAsSecret(String key) {
    boolean secret = false;
    int words = 0;
    for (int start = key.length() - 1; start >= 0; start--) {
      if (!startsWord(key, start)) {
        continue;
      }
      if (++words > MAX_WORDS && (configured.isEmpty() || words > 4 * MAX_WORDS)) {
        break;
      }
      String ending = letters(key, start);
      if (configured.contains(ending)) {
        return true;
      }
      secret = !HARMLESS.contains(ending) && (secret || ENDINGS.contains(ending));
    }
    return secret;
  }

  private static boolean startsWord(String key, int at) {
    char c = key.charAt(at);
    if (at == 0 || !Character.isLetterOrDigit(c)) {
      return at == 0;
    }
    char before = key.charAt(at - 1);
    return !Character.isLetterOrDigit(before)
        || (Character.isUpperCase(c)
            && (!Character.isUpperCase(before)
                || (at + 1 < key.length() && Character.isLowerCase(key.charAt(at + 1)))));
  }

  private static String letters(String key, int from) {
    StringBuilder letters = new StringBuilder(key.length() - from);
    for (int i = from; i < key.length(); i++) {
      if (Character.isLetter(key.charAt(i))) {
        letters.append(key.charAt(i));
      }
    }
    return letters.toString().toLowerCase(Locale.ROOT);
  }
}
