package deliberate.internal.detect;

import deliberate.internal.detect.Detectors.Found;
import deliberate.internal.detect.Detectors.Kind;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells private keys and access tokens from other secrets, such as passwords. */
public final class AccessTokens {
  private static final int SHORTEST = 16;
  private static final int LONGEST_LABEL = 40;
  private static final Pattern OPAQUE = Pattern.compile("(?:\\w++ )?+(?=.*\\d)[\\w.~+/=:-]++");
  private static final Pattern LABEL =
      Pattern.compile("(?i)(token|key|bearer|authorization|basic)\\W*+$");

  private AccessTokens() {}

  /** "a private key" or "an access token", if this argument holds one; otherwise null. */
  public static @Nullable String in(String name, String text) {
    for (Found found : Detectors.find(text, Set.of(Kind.SECRET))) {
      String before = text.substring(Math.max(0, found.start() - LONGEST_LABEL), found.start());
      String secret = text.substring(found.start(), found.end());
      if (secret.length() >= SHORTEST && (before + secret).contains("PRIVATE KEY")) {
        return "a private key";
      } else if (TokenShapes.startsToken(secret, 0, secret.length()) || isToken(before, secret)) {
        return "an access token";
      }
    }
    boolean isSecret =
        isToken(name, text) && !Detectors.findInField(name, text, Set.of(Kind.SECRET)).isEmpty();
    return isSecret ? "an access token" : null;
  }

  private static boolean isToken(String label, String value) {
    return value.length() >= SHORTEST
        && LABEL.matcher(label).find()
        && OPAQUE.matcher(value).matches();
  }
}
