package deliberate.internal.tool;

import deliberate.internal.shell.Dialect;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/**
 * What {@code tools:} says of one tool.
 *
 * @param returns what its results are
 * @param sends whether its arguments leave the organisation
 * @param shell the language of its command lines
 * @param parameters what it takes, where its framework does not say
 */
public record ToolTraits(
    Kind kind,
    boolean irreversible,
    Set<Label> returns,
    boolean sends,
    Dialect shell,
    Parameters parameters) {
  public static final ToolTraits DEFAULT = new ToolTraits(Kind.WRITE, false);

  /** A tool whose results have no label, and that sends nothing. */
  public ToolTraits(Kind kind, boolean irreversible) {
    this(kind, irreversible, Set.of(), false, Dialect.AUTO);
  }

  public ToolTraits(
      Kind kind, boolean irreversible, Set<Label> returns, boolean sends, Dialect shell) {
    this(kind, irreversible, returns, sends, shell, Parameters.UNKNOWN);
  }

  /** How much harm a tool can do, least first. */
  public enum Kind {
    READ,
    WRITE,
    DESTRUCTIVE,
    ADMIN;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What a result can be. */
  public enum Label {
    /** Data that must not leave the organisation. */
    PRIVATE,
    /** Text that an outsider can write. */
    UNTRUSTED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The stricter of each fact. */
  public ToolTraits and(ToolTraits other) {
    Set<Label> labels = EnumSet.noneOf(Label.class);
    labels.addAll(returns);
    labels.addAll(other.returns);
    return new ToolTraits(
        other.kind.compareTo(kind) > 0 ? other.kind : kind,
        irreversible || other.irreversible,
        Set.copyOf(labels),
        sends || other.sends,
        shell == Dialect.AUTO ? other.shell : shell,
        parameters);
  }
}
