package deliberate.internal.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.merkle.Checkpoint;
import deliberate.internal.merkle.MerkleTree;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.store.StoreKey;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes a ledger's checkpoints, each from the one before and the entries since. */
public final class Checkpointer {
  /** How often a process looks. With {@link #SPACING}, no entry waits for a minute. */
  public static final Duration PERIOD = Duration.ofSeconds(20);

  /** So that many replicas make no more checkpoints than one. */
  private static final Duration SPACING = Duration.ofSeconds(15);

  private static final String ORIGIN = "ledger/origin";

  private final Ledger ledger;
  private final @Nullable SigningKey key;
  private final Clock clock;
  private final @Nullable Consumer<StoredCheckpoint> announcer;
  private final String documentKey;
  private @Nullable StoredCheckpoint lastOwn;

  /** {@code announcer} is null if this process has nowhere to send checkpoints. */
  public Checkpointer(
      Ledger ledger,
      @Nullable SigningKey key,
      Clock clock,
      @Nullable Consumer<StoredCheckpoint> announcer) {
    this.ledger = ledger;
    this.key = key;
    this.clock = clock;
    this.announcer = announcer;
    documentKey = StoredCheckpoint.key(key != null);
  }

  /**
   * With a key, signs the empty ledger if nothing is signed yet. From then on an audit can take the
   * lack of a signed checkpoint as tampering, and not as an early crash.
   */
  public synchronized void begin() {
    if (key != null && ledger.documents().get(documentKey) == null) {
      replace(null, of(origin(), new MerkleTree(), Ledger.START, true));
    }
  }

  /** One round in the background. */
  public synchronized void makeIfDue() throws IOException {
    StoredCheckpoint stored = StoredCheckpoint.read(ledger, key != null);
    if (stored == null
        || !stored.announced()
        || Duration.between(stored.made(), clock.instant()).abs().compareTo(SPACING) >= 0) {
      makeIfNew();
    }
  }

  /** Makes one if there are new entries. An empty ledger leaves nothing on disk. */
  public synchronized void makeIfNew() throws IOException {
    var unused = make(false);
  }

  /** The newest checkpoint, made now if there are new entries or this key has not signed it. */
  public synchronized StoredCheckpoint current() throws IOException {
    return Objects.requireNonNull(make(true));
  }

  private @Nullable StoredCheckpoint make(boolean asked) throws IOException {
    while (true) {
      String document = ledger.documents().get(documentKey);
      StoredCheckpoint stored = StoredCheckpoint.parse(ledger, document);
      StoredCheckpoint base = base(stored);
      MerkleTree tree = base == null ? new MerkleTree() : MerkleTree.restore(base.tree());
      long position =
          ledger.readLines(
              base == null ? Ledger.START : base.position(),
              line -> tree.append(line.getBytes(UTF_8)));
      boolean isCovered = tree.size() == (stored == null ? 0 : stored.size());
      StoredCheckpoint next;
      if (!isCovered || (asked && !isOwn(stored))) {
        // A checkpoint of entries that a power cut then took would look like a rollback.
        ledger.force();
        next = of(origin(), tree, position, announcer != null);
      } else if (stored != null && !stored.announced() && announcer != null) {
        next =
            new StoredCheckpoint(
                stored.checkpoint(), stored.made(), stored.position(), stored.tree(), true);
      } else {
        return stored;
      }
      if (replace(document, next)) {
        lastOwn = next;
        if (announcer != null) {
          announcer.accept(next);
        }
        return next;
      }
    }
  }

  /** Anyone who can write to the store could have put there a tree that this key never signed. */
  private @Nullable StoredCheckpoint base(@Nullable StoredCheckpoint stored) {
    return lastOwn != null
            && !isOwn(stored)
            && lastOwn.checkpoint().origin().equals(ledger.documents().get(ORIGIN))
        ? lastOwn
        : stored;
  }

  private boolean isOwn(@Nullable StoredCheckpoint stored) {
    return stored != null && (key == null || stored.checkpoint().signedBy(key.publicKey()));
  }

  private StoredCheckpoint of(String origin, MerkleTree tree, long position, boolean announced) {
    var plain = new Checkpoint(origin, tree.size(), tree.root());
    Checkpoint checkpoint = key == null ? plain : plain.sign(key);
    return new StoredCheckpoint(checkpoint, clock.instant(), position, tree.state(), announced);
  }

  /** Returns false if another process was first. */
  private boolean replace(@Nullable String document, StoredCheckpoint next) {
    return ledger
        .documents()
        .transact(
            transaction -> {
              boolean unchanged = Objects.equals(transaction.get(documentKey), document);
              if (unchanged) {
                transaction.put(documentKey, next.document(), null);
              }
              return unchanged;
            });
  }

  private String origin() {
    return ledger
        .documents()
        .transact(
            transaction -> {
              String origin = transaction.get(ORIGIN);
              if (origin == null) {
                origin = "deliberate/ledger/" + StoreKey.randomHex(16);
                transaction.put(ORIGIN, origin, null);
              }
              return origin;
            });
  }
}
