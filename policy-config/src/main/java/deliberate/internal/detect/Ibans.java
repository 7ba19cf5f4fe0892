package deliberate.internal.detect;

/** International bank account numbers: a country's length and the checksum of ISO 13616. */
final class Ibans {
  private static final String COUNTRIES_AND_LENGTHS =
      """
      AD24 AE23 AL28 AT20 AZ28 BA20 BE16 BG22 BH22 BI27 BR29 BY28 CH21 CR22 CY28 CZ24 DE22 DJ27
      DK18 DO28 EE20 EG29 ES24 FI18 FK18 FO18 FR27 GB22 GE22 GI23 GL18 GR27 GT28 HN28 HR21 HU28
      IE22 IL23 IQ23 IS26 IT27 JO30 KW30 KZ20 LB28 LC32 LI21 LT20 LU20 LV21 LY25 MC27 MD24 ME22
      MK19 MN20 MR27 MT31 MU30 NI28 NL18 NO15 OM23 PK24 PL28 PS29 PT25 QA29 RO24 RS22 RU33 SA24
      SC31 SD18 SE24 SI19 SK24 SM27 SO23 ST25 SV28 TL23 TN24 TR26 UA29 VA22 VG24 XK20 YE30
      """;

  private static final int[] LENGTHS = new int[32 * 32];

  static {
    String table = COUNTRIES_AND_LENGTHS;
    for (int at = 0; at < table.length(); at += 5) {
      LENGTHS[country(table.charAt(at), table.charAt(at + 1))] =
          Integer.parseInt(table, at + 2, at + 4, 10);
    }
  }

  private Ibans() {}

  /** The end of the IBAN whose country code is at {@code start}, or -1. */
  static int end(DecodedText text, int start) {
    if (!text.isLetter(start)
        || !text.isLetter(start + 1)
        || !text.isDigit(start + 3)
        || text.isAlphanumeric(start - 1)) {
      return -1;
    }
    int length = LENGTHS[country(text.at(start), text.at(start + 1))];
    int remainder = 0;
    int at = start + 4;
    for (int read = 4; read < length; read++) {
      for (int gap = 0; gap < 2 && " -.+\t\r\n".indexOf(text.at(at)) >= 0; gap++) {
        at++;
      }
      if (!text.isAlphanumeric(at)) {
        return -1;
      }
      remainder = append(remainder, text.at(at++));
    }
    for (int head = start; head < start + 4; head++) {
      remainder = append(remainder, text.at(head));
    }
    return length > 0 && remainder == 1 && !text.isAlphanumeric(at) ? at : -1;
  }

  private static int append(int remainder, char c) {
    int value = Character.digit(c, 36);
    return (remainder * (value < 10 ? 10 : 100) + value) % 97;
  }

  /** The low five bits of a letter are the same in either case. */
  private static int country(char first, char second) {
    return (first & 31) * 32 + (second & 31);
  }
}
