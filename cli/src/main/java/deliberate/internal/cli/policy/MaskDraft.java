package deliberate.internal.cli.policy;

import static java.util.stream.Collectors.joining;

import deliberate.internal.detect.Detectors.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The {@code results:} of a draft: masks for the kinds of value that tools have returned. */
final class MaskDraft {
  /** A record hides cards and social security numbers alike, so they go together. */
  private static final List<List<Kind>> MASKED =
      List.of(List.of(Kind.CARD, Kind.SSN), List.of(Kind.IBAN), List.of(Kind.SECRET));

  /** Many agents cannot work without reading these, so their masks are only offered. */
  private static final List<List<Kind>> OFFERED = List.of(List.of(Kind.EMAIL), List.of(Kind.PHONE));

  private MaskDraft() {}

  /** Empty if there is nothing to mask. */
  static String yaml(Collection<SeenTool> tools) {
    String masked = MASKED.stream().map(kinds -> entry(kinds, tools)).collect(joining());
    String offered = OFFERED.stream().map(kinds -> entry(kinds, tools)).collect(joining());
    if (masked.isEmpty() && offered.isEmpty()) {
      return "";
    }
    return """
        # The model reads a placeholder for each masked value. Only the arguments under restore_for
        # get the value back: check each. Names and street addresses are masked only by keys.
        %sresults:
        %s%s
        """
        .formatted(masked.isEmpty() ? "# " : "", masked, offered.replaceAll("(?m)^  ", "  # "));
  }

  private static String entry(List<Kind> kinds, Collection<SeenTool> tools) {
    List<String> sources = new ArrayList<>();
    List<String> targets = new ArrayList<>();
    for (SeenTool tool : tools) {
      if (!Collections.disjoint(tool.returned, kinds)) {
        sources.add(tool.name);
      }
      tool.given.forEach(
          (argument, given) -> {
            if (!Collections.disjoint(given, kinds)) {
              targets.add('"' + tool.name + "." + argument + '"');
            }
          });
    }
    if (sources.isEmpty()) {
      return "";
    }
    List<String> words = kinds.stream().map(kind -> kind.name().toLowerCase(Locale.ROOT)).toList();
    return """
          - id: hide-%s  # returned by %s
            tool: "*"
            mask: %s
        %s\
        """
        .formatted(
            String.join("-", words),
            String.join(", ", sources),
            words,
            targets.isEmpty() ? "" : "    restore_for: " + targets + "\n");
  }
}
