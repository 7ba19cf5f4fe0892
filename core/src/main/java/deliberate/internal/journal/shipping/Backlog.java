package deliberate.internal.journal.shipping;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.file.WholeLines;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.StoredFields;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The runs that no live process follows: those on the lists of processes that have ended, and all
 * of a folder that is new to the store. For one thread at a time.
 */
final class Backlog {
  /** Tells this database from another that the folder was shipped to before. */
  private static final String STORE_ID = "shipping/id";

  private static final Duration LOOK_EVERY = Duration.ofMinutes(1);

  private final FleetStore store;
  private final LocalRuns local;
  private boolean isListed;
  private long nextLook = System.nanoTime();
  private @Nullable UnshippedList current;

  Backlog(FleetStore store, LocalRuns local) {
    this.store = store;
    this.local = local;
  }

  /** This file has the store's id if every run that the store lacks is on some list. */
  static File listedMark(Path dir) {
    return dir.resolve(UnshippedList.FOLDER).resolve("listed-for").toFile();
  }

  void lookSoon() {
    nextLook = System.nanoTime();
  }

  /** Puts every run of the folder on a list. */
  void listAll() throws IOException {
    if (!local.exists()) {
      return;
    }
    String id = storeId();
    try (UnshippedList all = UnshippedList.create(local.dir())) {
      local.forEachPage(all::add);
      if (all.bytes() == 0) {
        all.delete();
      }
    }
    Path mark = listedMark(local.dir()).toPath();
    try {
      OwnerOnlyFiles.createFile(mark);
    } catch (FileAlreadyExistsException forAnotherStore) {
      // It is overwritten.
    }
    try (OutputStream out = new FileOutputStream(mark.toFile())) {
      out.write((id + "\n").getBytes(UTF_8));
    }
    isListed = true;
    lookSoon();
  }

  /** Hands over some of the runs, and returns false if there were none. */
  boolean takeSome(UnshippedList.Work work) throws IOException {
    if (!isListed && local.exists()) {
      isListed = isMarked();
      if (!isListed) {
        listAll();
      }
    }
    if (current == null && System.nanoTime() - nextLook >= 0) {
      current = nextList();
    }
    if (current == null) {
      return false;
    }
    current.takeLast(work);
    if (current.bytes() == 0) {
      current.delete();
      current = null;
    }
    return true;
  }

  boolean isUnderWay() {
    return current != null;
  }

  /** Leaves the rest to the next process. */
  void release() throws IOException {
    if (current != null) {
      current.close();
      current = null;
    }
  }

  private boolean isMarked() throws IOException {
    File mark = listedMark(local.dir());
    return mark.exists()
        && WholeLines.read(mark, 0, 1).stream()
            .map(line -> new String(line, UTF_8))
            .anyMatch(storeId()::equals);
  }

  private @Nullable UnshippedList nextList() throws IOException {
    File[] files = local.dir().resolve(UnshippedList.FOLDER).toFile().listFiles();
    for (File file : Objects.requireNonNullElse(files, new File[0])) {
      UnshippedList left =
          file.getName().endsWith(UnshippedList.SUFFIX)
              ? UnshippedList.takeOver(file.toPath())
              : null;
      if (left != null) {
        return left;
      }
    }
    nextLook = System.nanoTime() + LOOK_EVERY.toNanos();
    return null;
  }

  private String storeId() {
    String document =
        store.transact(
            transaction -> {
              String stored = transaction.get(STORE_ID);
              if (stored == null) {
                stored = StoredFields.document("id", StoreKey.randomHex(16));
                transaction.put(STORE_ID, stored, null);
              }
              return stored;
            });
    return StoredFields.parse(STORE_ID, document).text("id");
  }
}
