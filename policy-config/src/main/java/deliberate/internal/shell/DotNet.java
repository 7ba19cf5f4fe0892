package deliberate.internal.shell;

import static deliberate.internal.shell.PowerShellValue.NONE;
import static deliberate.internal.shell.PowerShellValue.UNKNOWN;

import deliberate.internal.shell.Command.Redirection.Mode;
import java.util.List;

/** The .NET members that PowerShell uses on files and processes. Names are in lower case. */
final class DotNet {
  private DotNet() {}

  static PowerShellValue property(PowerShellValue owner, String name) {
    return switch (name) {
      case "fullname", "path", "pspath", "providerpath", "source" ->
          owner.fields().getOrDefault(name, owner);
      case "name" ->
          owner
              .fields()
              .getOrDefault(name, owner.map(path -> path.substring(path.lastIndexOf('/') + 1)));
      default -> owner.fields().getOrDefault(name, UNKNOWN);
    };
  }

  static PowerShellValue call(
      WindowsSession session, PowerShellValue owner, String name, List<PowerShellValue> arguments) {
    PowerShellValue first = arguments.isEmpty() ? UNKNOWN : arguments.get(0);
    switch (name) {
      case "delete" -> session.run("remove-item --", owner.or(UNKNOWN));
      case "deletefile", "deletefolder", "deletedirectory" -> session.run("remove-item --", first);
      case "invokescript", "newscriptblock", "addscript" -> session.evaluate(first);
      case "downloadfile" ->
          arguments.stream().skip(1).forEach(path -> session.run("curl -o", path, first));
      case "tostring", "trim", "trimend", "where" -> {
        return owner;
      }
      default -> {
        if (Command.isUnknown(name)) {
          session.shell.cannotTell("a method's name is only known when it runs");
        }
      }
    }
    return UNKNOWN;
  }

  static PowerShellValue callOnType(
      WindowsSession session, String type, String name, List<PowerShellValue> arguments) {
    PowerShellValue first = arguments.isEmpty() ? UNKNOWN : arguments.get(0);
    PowerShellValue second = arguments.size() < 2 ? NONE : arguments.get(1);
    switch (type.substring(type.lastIndexOf('.') + 1) + "." + name) {
      case "file.delete", "directory.delete" -> session.run("remove-item --", first);
      case "file.readalltext", "file.readalllines", "file.readallbytes", "file.readlines" ->
          session.run("cat --", first);
      case "file.writealltext", "file.writealllines", "file.writeallbytes" ->
          session.write(second, Mode.OVERWRITE, first);
      case "file.appendalltext", "file.appendalllines" -> session.write(second, Mode.APPEND, first);
      case "file.copy" -> session.run("cp --", first, second);
      case "file.move", "directory.move" -> session.run("mv --", first, second);
      case "process.start" -> session.start(first, second);
      case "scriptblock.create" -> {
        session.evaluate(first);
        return UNKNOWN.as(PowerShellValue.Kind.BLOCK);
      }
      case "environment.getenvironmentvariable" -> {
        return session.shell.windowsVariables.get("env:" + first.joined(""));
      }
      case "path.gettemppath" -> {
        return PowerShellValue.of("/tmp/");
      }
      case "path.gettempfilename" -> {
        return session.run("mktemp");
      }
      case "path.combine", "path.join", "path.getfullpath" -> {
        return arguments.stream().reduce((a, b) -> a.child(b, session.shell.budget)).orElse(first);
      }
      default -> {
        return call(session, UNKNOWN, name, arguments);
      }
    }
    return UNKNOWN;
  }
}
