package deliberate.internal.sql;

import java.util.Locale;

/** What SQL does, least harm first. */
public enum SqlKind {
  READ,
  WRITE,
  UNKNOWN,
  DESTRUCTIVE;

  /** The name that conditions compare with. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
