package deliberate.internal.cli.policy;

import deliberate.internal.cli.approvals.ActorOptions;
import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.config.Config;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.livepolicy.PolicyVersion;
import deliberate.internal.livepolicy.PolicyVersions;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.signing.VerifyingKey;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code publish} and {@code rollback} share: each ends by adding a version to the store. */
abstract class PublishingCommand extends BaseCommand {
  @Option(
      names = "--service",
      paramLabel = "NAME",
      description =
          "For the processes whose label `service` is NAME. Default: all that have no version of their own.")
  @Nullable String service;

  @Option(
      names = "--sign",
      paramLabel = "KEY",
      description = "The private key, for processes with policy.pubkey.")
  @Nullable Path keyFile;

  @Mixin ActorOptions actor = new ActorOptions();

  final PolicyVersions versions() {
    return context.engine().store().policies();
  }

  final PolicyVersion.Scope scope(boolean shadow) {
    if (service != null && service.isBlank()) {
      throw CommandException.badInput("--service needs a name; leave it out for every service");
    }
    return new PolicyVersion.Scope(service, shadow);
  }

  final @Nullable SigningKey key() {
    return keyFile == null ? null : SigningKey.read(keyFile);
  }

  /** The config that a process would have with this text. Throws if the text is invalid. */
  final Config compiled(String name, String text) {
    Config config = context.config().withPublished(name, text);
    return service == null ? config : config.ofService(service);
  }

  /** Adds the version, and says whom it reaches. {@code compiled} is null if the text is empty. */
  final void publish(
      PolicyVersion.Scope scope,
      String text,
      @Nullable Config compiled,
      long restores,
      String outcome) {
    String digest = compiled == null ? null : Sha256.hex(compiled.policy().source());
    String reason = actor.reason();
    var note =
        new PolicyVersion.Note(
            actor.name(),
            Instant.now(),
            reason == null ? null : context.engine().journal().redaction().text(reason),
            digest,
            restores);
    PolicyVersion version = versions().publish(scope, text, note, key());
    String store = context.engine().store().location();
    printResult(
        HistoryCommand.fields(version).with("store", store),
        "Published version %d %s, on %s%s.".formatted(version.number(), scope, store, outcome));
    warnOfReach(version);
  }

  private void warnOfReach(PolicyVersion version) {
    Path pubkey = context.config().source().pubkey();
    PolicyVersion previous = versions().get(version.previous());
    if (pubkey != null && !version.isSignedBy(VerifyingKey.read(pubkey))) {
      terminal.warn(
          "processes that trust "
              + pubkey
              + " will not take it; publish it with --sign and that key's private half");
    } else if (version.signature() == null && previous != null && previous.signature() != null) {
      terminal.warn(
          "it is not signed, though the one before was; processes with policy.pubkey will not take it");
    }
    Set<String> others = servicesWithTheirOwn();
    if (service == null && !others.isEmpty()) {
      terminal.warn(
          "it does not reach services that have a version of their own: "
              + String.join(", ", others));
    }
  }

  final Set<String> servicesWithTheirOwn() {
    Set<String> names = new TreeSet<>();
    versions()
        .newest()
        .forEach(
            (scope, number) -> {
              PolicyVersion version = scope.isShadow() ? null : versions().get(number);
              if (version != null && !version.isEmpty() && scope.service() != null) {
                names.add(scope.service());
              }
            });
    return names;
  }
}
