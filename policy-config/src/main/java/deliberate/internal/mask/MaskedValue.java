package deliberate.internal.mask;

import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a placeholder stands for.
 *
 * @param keys the masked keys under which it was found
 */
public record MaskedValue(String kind, String text, Set<String> keys) {
  public MaskedValue alsoUnder(Collection<String> others) {
    Set<String> all = new TreeSet<>(keys);
    all.addAll(others);
    return new MaskedValue(kind, text, all);
  }

  @Override
  public String toString() {
    return "a masked " + kind;
  }
}
