package deliberate.internal.detect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Finds sensitive values in prose, JSON text or URLs, in time linear in the text's length. */
public final class Detectors {
  /** What can be found. */
  public enum Kind {
    CARD,
    IBAN,
    SSN,
    EMAIL,
    PHONE,
    SECRET
  }

  /** A value as it is written, from {@code start} up to {@code end}. It splits no escape. */
  public record Found(Kind kind, int start, int end) {}

  private static final SecretKeys SECRET_KEYS = new SecretKeys(List.of());

  private Detectors() {}

  /** The values of these kinds in the text, in order and not overlapping. */
  public static List<Found> find(String text, Set<Kind> kinds) {
    if (!kinds.contains(Kind.SECRET)) {
      return PersonalDataScanner.find(text, kinds);
    }
    List<Found> secrets = SecretScanner.find(text, SECRET_KEYS);
    return kinds.size() == 1 ? secrets : merged(PersonalDataScanner.find(text, kinds), secrets);
  }

  /**
   * As {@link #find}, in the value of a field. Its name tells what bare digits are: nine of them
   * are a social security number under {@code ssn}, and sixteen are no card under {@code order_id}.
   */
  public static List<Found> findInField(String name, String value, Set<Kind> kinds) {
    String label = name + "\": \"";
    List<Found> inValue = new ArrayList<>(0);
    Set<Kind> personal = EnumSet.noneOf(Kind.class);
    personal.addAll(kinds);
    boolean secrets = personal.remove(Kind.SECRET);
    for (Found found : PersonalDataScanner.find(label + value, personal)) {
      if (found.start() >= label.length()) {
        inValue.add(
            new Found(found.kind(), found.start() - label.length(), found.end() - label.length()));
      }
    }
    if (!secrets || value.isEmpty()) {
      return inValue;
    }
    return merged(
        inValue,
        SECRET_KEYS.isSecret(name)
            ? List.of(new Found(Kind.SECRET, 0, value.length()))
            : SecretScanner.find(value, SECRET_KEYS));
  }

  /** Values that overlap become one, so that no part of either is left out. */
  private static List<Found> merged(List<Found> personal, List<Found> secrets) {
    if (personal.isEmpty() || secrets.isEmpty()) {
      return personal.isEmpty() ? secrets : personal;
    }
    List<Found> all = new ArrayList<>(personal);
    all.addAll(secrets);
    all.sort(Comparator.comparingInt(Found::start)); // two sorted runs: one linear merge
    List<Found> merged = new ArrayList<>(all.size());
    Found open = all.get(0);
    for (Found next : all.subList(1, all.size())) {
      if (next.start() >= open.end()) {
        merged.add(open);
        open = next;
      } else if (next.end() > open.end()) {
        open = new Found(Kind.SECRET, open.start(), next.end());
      }
    }
    merged.add(open);
    return merged;
  }
}
