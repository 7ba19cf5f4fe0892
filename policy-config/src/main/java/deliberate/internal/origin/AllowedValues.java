package deliberate.internal.origin;

import deliberate.internal.tool.ToolNames;
import java.util.List;

/** A pack's {@code allow}: values and destinations, in which {@code *} stands for any text. */
public final class AllowedValues {
  private final ToolNames all;
  private final ToolNames withFixedStart;

  public AllowedValues(List<String> written) {
    List<String> patterns = written.stream().map(text -> ComparedText.of(text).exact()).toList();
    all = new ToolNames(patterns);
    withFixedStart = new ToolNames(patterns.stream().filter(one -> !one.startsWith("*")).toList());
  }

  /** A URL that merely ends in an allowed email address or host is not allowed. */
  boolean has(ComparedText value) {
    boolean hasPath = value.exact().chars().anyMatch(c -> "/?#\\".indexOf(c) >= 0);
    return (hasPath ? withFixedStart : all).matches(value.exact());
  }

  boolean hasItOrItsHost(ComparedText value) {
    return has(value) || (value.isAddress() && has(value.host()));
  }
}
