package deliberate.internal.approval;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A person's name, without what differs between the systems that spell it. It errs towards "the
 * same person", so use it to refuse something and never to grant it.
 *
 * @param domain empty unless the name is an email address
 */
record PersonName(String account, String domain) {
  private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");

  /** As in {@code Alice Smith <alice@example.com>}. */
  private static final Pattern IN_BRACKETS = Pattern.compile("^[^<]*+<([^>]++)>$");

  /** As in {@code uid=alice,ou=people}. */
  private static final Pattern DIRECTORY_NAME = Pattern.compile("^(?:uid|cn)=([^,]++).*");

  /** As in {@code @alice}, {@code mailto:alice@example.com} and {@code CORP\alice}. */
  private static final Pattern PREFIX = Pattern.compile("^(?:@|mailto:|user:|[\\w.-]++\\\\)");

  static PersonName of(String spelling) {
    String name = Normalizer.normalize(spelling, Normalizer.Form.NFKC);
    name = INVISIBLE.matcher(name).replaceAll("").strip();
    // Through capitals, so that ß meets ss.
    name = name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    name = IN_BRACKETS.matcher(name).replaceFirst("$1");
    name = DIRECTORY_NAME.matcher(name).replaceFirst("$1");
    name = PREFIX.matcher(name).replaceFirst("");
    int at = name.lastIndexOf('@');
    if (at < 0) {
      return new PersonName(name, "");
    }
    int tag = name.indexOf('+', 1);
    return new PersonName(name.substring(0, tag > 0 && tag < at ? tag : at), name.substring(at));
  }

  /** An account with no domain may be that account in any domain. */
  boolean mayBe(PersonName other) {
    return account.equalsIgnoreCase(other.account)
        && (domain.isEmpty() || other.domain.isEmpty() || domain.equals(other.domain));
  }
}
