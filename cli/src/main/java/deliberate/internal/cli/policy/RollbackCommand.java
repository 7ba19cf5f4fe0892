package deliberate.internal.cli.policy;

import deliberate.internal.cli.command.CommandException;
import deliberate.internal.config.Config;
import deliberate.internal.livepolicy.PolicyVersion;
import deliberate.internal.signing.SigningKey;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "rollback", description = "Publish an earlier version again, or end a shadow.")
final class RollbackCommand extends PublishingCommand {
  @Option(
      names = "--to",
      paramLabel = "VERSION",
      description = "Default: the one before that in force.")
  @Nullable Long to;

  @Option(names = "--shadow", description = "End the shadow, and leave the policy in force.")
  boolean shadow;

  @Override
  public Integer call() {
    PolicyVersion.Scope scope = scope(shadow);
    if (shadow) {
      endShadow(scope);
      return OK;
    }
    PolicyVersion target = to == null ? before(current(scope)) : named(to);
    if (target != null && !target.isEmpty()) {
      Config compiled = compiled(target.title(), target.text());
      publish(
          scope,
          target.text(),
          compiled,
          target.number(),
          ", with the text of version " + target.number());
    } else if (service != null && HistoryCommand.choice(context, null).enforced() != null) {
      long restores = target == null ? 0 : target.number();
      publish(scope, "", null, restores, ": it now follows the version for every service");
    } else {
      throw CommandException.failed(
          "there is no earlier version %s%s; publish a file instead"
              .formatted(scope, keyFile == null ? "" : " that this key signed"));
    }
    return OK;
  }

  private void endShadow(PolicyVersion.Scope scope) {
    if (to != null) {
      throw CommandException.badInput("--shadow ends the shadow, so it takes no --to");
    }
    PolicyVersion running = HistoryCommand.choice(context, service).shadow();
    if (running == null || !running.scope().equals(scope)) {
      throw CommandException.failed("no shadow is running " + scope.enforced());
    }
    publish(scope, "", null, 0, ": it ends version " + running.number());
  }

  private PolicyVersion current(PolicyVersion.Scope scope) {
    PolicyVersion current = versions().get(versions().newest().getOrDefault(scope, 0L));
    if (current == null || current.isEmpty()) {
      throw CommandException.failed(
          "no version is in force "
              + scope
              + "; `deliberate policy history` lists them, and --service picks one");
    }
    return current;
  }

  /** A second rollback goes further back, and not to the version that the first one left. */
  private @Nullable PolicyVersion before(PolicyVersion current) {
    PolicyVersion original = current;
    while (original.note().restores() < original.number()) {
      PolicyVersion restored = versions().get(original.note().restores());
      if (restored == null || !restored.scope().equals(current.scope())) {
        break;
      }
      original = restored;
    }
    PolicyVersion earlier = versions().get(original.previous());
    while (earlier != null && !(earlier.scope().equals(current.scope()) && mayBeSigned(earlier))) {
      terminal.warn(
          "passing over version "
              + earlier.number()
              + ", which this key did not sign "
              + current.scope());
      earlier = versions().get(earlier.previous());
    }
    return earlier;
  }

  private PolicyVersion named(long number) {
    PolicyVersion version = versions().get(number);
    if (version == null || version.isEmpty()) {
      throw CommandException.badInput(
          "version "
              + number
              + " holds no policy; `deliberate policy history` lists those that do");
    }
    if (!Objects.equals(version.scope().service(), service)) {
      throw CommandException.badInput(
          "version "
              + number
              + " is "
              + version.scope().enforced()
              + "; give the same --service as it had");
    }
    if (!mayBeSigned(version)) {
      throw CommandException.failed(
          "this key did not sign version %d; read it with `deliberate policy history %d`, and publish it as a file"
              .formatted(number, number));
    }
    return version;
  }

  /** Anyone who can write to the store can put text in the history, and must not get it signed. */
  private boolean mayBeSigned(PolicyVersion version) {
    SigningKey key = key();
    return key == null || version.isSignedBy(key.publicKey());
  }
}
