package deliberate.internal.detect;

import java.util.List;

/** Tokens that can be known by their look. To add an issuer, add a line. */
final class TokenShapes {
  /** A token starts with {@code prefix} and has at least {@code rest} more characters. */
  private record Shape(String prefix, int rest) {}

  private static final List<Shape> SHAPES =
      List.of(
          new Shape("sk-", 20), // OpenAI, Anthropic
          new Shape("sk_live_", 10), // Stripe
          new Shape("sk_test_", 10),
          new Shape("rk_live_", 10),
          new Shape("rk_test_", 10),
          new Shape("whsec_", 16),
          new Shape("ghp_", 20), // GitHub
          new Shape("gho_", 20),
          new Shape("ghu_", 20),
          new Shape("ghs_", 20),
          new Shape("ghr_", 20),
          new Shape("github_pat_", 20),
          new Shape("glpat-", 20), // GitLab
          new Shape("xoxa-", 10), // Slack
          new Shape("xoxb-", 10),
          new Shape("xoxp-", 10),
          new Shape("xoxr-", 10),
          new Shape("xoxs-", 10),
          new Shape("xapp-", 10),
          new Shape("AKIA", 16), // AWS
          new Shape("ASIA", 16),
          new Shape("AIza", 30), // Google
          new Shape("ya29.", 20),
          new Shape("GOCSPX-", 20),
          new Shape("SG.", 40), // SendGrid
          new Shape("npm_", 36),
          new Shape("pypi-", 50),
          new Shape("hf_", 30), // Hugging Face
          new Shape("hvs.", 24), // Vault
          new Shape("dop_v1_", 40), // DigitalOcean
          new Shape("dckr_pat_", 20), // Docker
          new Shape("shpat_", 30), // Shopify
          new Shape("gsk_", 40), // Groq
          new Shape("eyJ", 20)); // JWT: base64 of {"

  static final int SHORTEST = 15;

  private static final boolean[] TOKEN_CHARACTERS = new boolean[128];
  private static final boolean[] FIRST_CHARACTERS = new boolean[128];

  static {
    for (char c = 0; c < TOKEN_CHARACTERS.length; c++) {
      TOKEN_CHARACTERS[c] = isAlphanumeric(c) || c == '_' || c == '-' || c == '.';
    }
    for (Shape shape : SHAPES) {
      FIRST_CHARACTERS[shape.prefix().charAt(0)] = true;
    }
  }

  private TokenShapes() {}

  static boolean isTokenCharacter(char c) {
    return c < TOKEN_CHARACTERS.length && TOKEN_CHARACTERS[c];
  }

  static boolean isAlphanumeric(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  }

  /** Whether a token starts at {@code start}, in token characters that go on to {@code end}. */
  static boolean startsToken(String text, int start, int end) {
    char first = start < end ? text.charAt(start) : 0;
    if (first >= FIRST_CHARACTERS.length || !FIRST_CHARACTERS[first]) {
      return false;
    }
    for (Shape shape : SHAPES) {
      int body = start + shape.prefix().length();
      if (end - body >= shape.rest() && text.startsWith(shape.prefix(), start)) {
        return !readsAsWords(text, body, body + shape.rest());
      }
    }
    return false;
  }

  /** Spares {@code sk-learn-compatible-estimator} and {@code ASIA_PACIFIC_REGION_NAME}. */
  private static boolean readsAsWords(String text, int from, int to) {
    int separators = 0;
    boolean lower = false;
    boolean upper = false;
    for (int i = from; i < to; i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9') {
        return false;
      }
      lower |= c >= 'a' && c <= 'z';
      upper |= c >= 'A' && c <= 'Z';
      separators += isAlphanumeric(c) ? 0 : 1;
    }
    return separators >= 2 && !(lower && upper);
  }
}
