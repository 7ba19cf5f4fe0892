package deliberate.internal.cli.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.decision.DecisionDocuments;
import deliberate.internal.engine.StoreServices;
import deliberate.internal.json.Json;
import deliberate.internal.store.StoreKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Moves a store in use to a new key. Keys come from files, which no list of processes shows. */
@Command(name = "rekey", description = "Move the store to a new store.key, while it is in use.")
final class RekeyCommand extends BaseCommand {
  @Option(
      names = "--new-key",
      paramLabel = "FILE",
      description = "Holds the new key; - is stdin. Default: the config's store.key.")
  @Nullable String newKeyFile;

  @Option(
      names = "--old-key",
      paramLabel = "FILE",
      description = "Holds the old key, if the config has the new one already.")
  @Nullable String oldKeyFile;

  @Option(
      names = "--finish",
      description = "Once every process has the new key, encrypt all that is stored afresh.")
  boolean finish;

  @Override
  public Integer call() throws IOException, InterruptedException {
    String configured = context.config().store().key();
    if (!finish) {
      move(configured);
    } else if (configured == null || newKeyFile != null || oldKeyFile != null) {
      throw CommandException.badInput("--finish takes the new key from store.key, and no other");
    } else {
      finish(configured);
    }
    return OK;
  }

  private void move(@Nullable String configured) throws IOException {
    String newKey = newKeyFile == null ? configured : read(newKeyFile);
    String oldKey = oldKeyFile != null ? read(oldKeyFile) : newKeyFile != null ? configured : null;
    String howTo = "give the new key with --new-key FILE; make one with: openssl rand -hex 32";
    if (newKey == null) {
      throw CommandException.badInput(howTo);
    }
    boolean moved = context.engine().store().keyChange().move(oldKey, newKey);
    if (!moved && newKeyFile == null && oldKeyFile == null) {
      throw CommandException.badInput("the store is under the config's store.key; " + howTo);
    }
    printResult(
        Json.object("moved", moved),
        moved ? "The store is now under the new key." : "The store is under that key already.",
        "Running processes go on, but none can start with the old key.",
        "Next, set store.key everywhere, restart them, and run `deliberate store rekey --finish`.",
        "Until then, whoever has the old key can still decrypt what is stored.");
  }

  private void finish(String key) throws InterruptedException {
    StoreServices store = context.engine().store();
    store.keyChange().renewSealing(key);
    // Running processes go on sealing under the earlier key until they next look.
    Thread.sleep(3 * StoreKey.REFRESH_MILLIS);
    long count =
        store.reseal(new DecisionDocuments(context.engine().api(RekeyCommand.class)).collections());
    printResult(
        Json.object("encrypted", count),
        "Approvals, histories, masked values and decisions that were encrypted afresh: "
            + count
            + ".",
        "The old key opens none of them now. It still opens earlier backups, and console sessions"
            + " until they end.",
        "With a copy of the store, it can also test a guess at a user, a conversation or a call.");
  }

  private String read(String file) throws IOException {
    byte[] bytes =
        file.equals("-") ? terminal.in().readAllBytes() : Files.readAllBytes(Path.of(file));
    String key = new String(bytes, UTF_8).replace("\uFEFF", "").strip();
    if (key.isEmpty() || key.chars().anyMatch(c -> Character.isISOControl(c) || c == 0xFFFD)) {
      throw CommandException.badInput(file + " must hold a key as one line of UTF-8, and no more");
    }
    return key;
  }
}
