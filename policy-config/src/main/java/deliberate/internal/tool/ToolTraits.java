package deliberate.internal.tool;

/** What {@code tools:} says of one tool. */
public record ToolTraits(Kind kind, boolean irreversible) {
  public static final ToolTraits DEFAULT = new ToolTraits(Kind.WRITE, false);

  /** How much harm a tool can do, least first. */
  public enum Kind {
    READ,
    WRITE,
    DESTRUCTIVE,
    ADMIN
  }
}
