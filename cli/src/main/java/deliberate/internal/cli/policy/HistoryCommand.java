package deliberate.internal.cli.policy;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.livepolicy.PolicyVersion;
import deliberate.internal.livepolicy.PolicyVersions;
import deliberate.internal.livepolicy.ShadowCounts;
import deliberate.internal.livepolicy.VersionChoice;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.text.JsonFields;
import deliberate.internal.text.ReadableNumbers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "history", description = "List the published versions, and sum up each shadow.")
final class HistoryCommand extends BaseCommand {
  @Parameters(paramLabel = "VERSION", arity = "0..1", description = "Print this version's text.")
  @Nullable Long number;

  @Option(
      names = "--service",
      paramLabel = "NAME",
      description = "Only those for this service, or for all.")
  @Nullable String service;

  @Override
  public Integer call() {
    PolicyVersions versions = context.engine().store().policies();
    if (number != null) {
      PolicyVersion version = versions.get(number);
      if (version == null) {
        throw CommandException.badInput(
            "there is no version " + number + "; `deliberate policy history` lists them");
      }
      printResult(
          fields(version).with("text", version.text()),
          version.text().lines().toArray(String[]::new));
      return OK;
    }
    List<PolicyVersion> all = versions.all();
    if (all.isEmpty()) {
      printUnlessJson(
          "No policy has been published on " + context.engine().store().location() + ".");
    }
    Map<PolicyVersion.Scope, PolicyVersion> newest = newest(context);
    for (PolicyVersion version : all) {
      String own = version.scope().service();
      if (service == null || own == null || service.equals(own)) {
        print(version, VersionChoice.of(service == null ? own : service, newest));
      }
    }
    return OK;
  }

  private void print(PolicyVersion version, VersionChoice choice) {
    PolicyVersion.Note note = version.note();
    boolean isCurrent = version.equals(choice.enforced()) || version.equals(choice.shadow());
    boolean isShadow = version.scope().isShadow();
    List<String> facts = new ArrayList<>(List.of(version.scope().toString(), "by " + note.by()));
    if (version.isEmpty()) {
      facts.add(isShadow ? "ends the shadow" : "follows the version for every service");
    } else if (note.restores() > 0) {
      facts.add("restores version " + note.restores());
    }
    if (version.signature() != null) {
      facts.add("signed");
    }
    if (isCurrent) {
      facts.add(isShadow ? "running" : "in force");
    }
    List<String> lines = new ArrayList<>();
    lines.add(
        "%d  %s UTC  %s%s"
            .formatted(
                version.number(),
                ReadableNumbers.time(note.at()),
                String.join(", ", facts),
                note.reason() == null ? "" : ": " + note.reason()));
    JsonFields json = fields(version).with("current", isCurrent);
    if (isShadow && !version.isEmpty()) {
      ShadowCounts.Sum sum = context.engine().store().shadowCounts().of(version.number());
      json =
          json.with("calls", sum.calls())
              .with("differing", sum.differing())
              .with("differences", sum.differencesJson());
      lines.add("     differs on " + sum.differing() + " of " + count(sum.calls(), "call"));
      sum.differences().entrySet().stream()
          .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
          .forEach(each -> lines.add("     " + each.getValue() + "  " + describe(each.getKey())));
    }
    printResult(json, lines.toArray(String[]::new));
  }

  private static String describe(ShadowCounts.Difference difference) {
    return difference.effect()
        + (difference.rule() == null ? "" : " by " + difference.rule())
        + " -> "
        + difference.shadowEffect()
        + (difference.shadowRule() == null ? "" : " by " + difference.shadowRule());
  }

  static JsonFields fields(PolicyVersion version) {
    PolicyVersion.Note note = version.note();
    return new JsonFields()
        .with("version", version.number())
        .withOptional("service", version.scope().service())
        .with("shadow", version.scope().isShadow())
        .with("signed", version.signature() != null)
        .withOptional("digest", note.digest())
        .withOptional("restores", note.restores() == 0 ? null : note.restores())
        .with("by", note.by())
        .with("at", note.at().toString())
        .withOptional("reason", note.reason());
  }

  /** What a process of this service has, if it trusts the key that the command's config does. */
  static VersionChoice choice(CommandContext context, @Nullable String service) {
    return VersionChoice.of(service, newest(context));
  }

  private static Map<PolicyVersion.Scope, PolicyVersion> newest(CommandContext context) {
    PolicyVersions versions = context.engine().store().policies();
    Path pubkey = context.config().source().pubkey();
    VerifyingKey key = pubkey == null ? null : VerifyingKey.read(pubkey);
    Map<PolicyVersion.Scope, PolicyVersion> newest = new HashMap<>();
    versions
        .newest()
        .forEach(
            (scope, number) -> {
              PolicyVersion version = versions.get(number);
              while (version != null && key != null && !version.isSignedBy(key)) {
                version = versions.get(version.previous());
              }
              if (version != null) {
                newest.put(scope, version);
              }
            });
    return newest;
  }
}
