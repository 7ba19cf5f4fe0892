package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import java.util.List;

/** File access outside the allowed folders. */
public final class PathAllowlist implements Pack {
  private final List<String> allowed;
  private final List<String> wrappers;

  public PathAllowlist(PackOptions options) {
    this.wrappers = options.wrappers();
    this.allowed =
        options.rule().get("allow").texts().stream()
            .map(path -> new FileUse("", path.replaceAll("/\\*+$", ""), FileUse.Kind.NAME, false))
            .map(FileUse::real)
            .toList();
    if (allowed.isEmpty()) {
      options
          .rule()
          .problem(
              "\"allow\" names no folder; list those that tools may use, such as allow: [src/]");
    }
  }

  @Override
  public PackFinding inspect(InspectedCall call) {
    ClassifiedArguments reading = call.reading(wrappers);
    PackFinding finding = reading.gaps();
    for (FileUse file : reading.files) {
      if (Command.isUnknown(file.path())) {
        finding = finding.or(new PackFinding.Unknown("a path is only known when the command runs"));
      } else if (allowed.stream().noneMatch(folder -> FileUse.within(file.real(), folder))) {
        return new PackFinding.Match("the call uses a path outside the allowed folders");
      }
    }
    return finding;
  }
}
