package deliberate.internal.journal.shipping;

import deliberate.internal.ledger.Ledger;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import java.io.InputStream;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** A store that replicas reach over the network. It also keeps a copy of their run files. */
public interface FleetStore extends Store {

  /** Found by {@link ServiceLoader}, so that no driver is loaded unless it is configured. */
  interface Provider {
    /** Returns at once; the first use connects. */
    FleetStore open(String url);
  }

  static FleetStore open(String url) {
    String missing = "store.url needs deliberate:store-postgres on the class path";
    var provider = ServiceLoader.load(Provider.class, Provider.class.getClassLoader()).findFirst();
    return provider.orElseThrow(() -> new StoreException.Misconfigured(missing)).open(url);
  }

  /** A run's copy. */
  record Copy(String runId, long bytes) {}

  /**
   * Whole lines of a run's file, from an offset on.
   *
   * @param sealed whether these are its last lines, which makes its intents needless
   */
  record Part(String runId, long offset, List<byte[]> lines, boolean sealed) {
    public long end() {
      return offset + lines.stream().mapToLong(line -> line.length + 1L).sum();
    }
  }

  /** How much of a run's file the store has taken, and whether that ends with the seal. */
  record Progress(long bytes, boolean sealed) {
    public static final Progress PRUNED = new Progress(Long.MAX_VALUE, true);
  }

  /** What the rows of a sealed copy hold now; the hash is that of the file which they make. */
  record Contents(boolean lacksLines, String sha256) {}

  /**
   * Adds each part to its run's copy if that is exactly as long as the part's offset, in place of
   * any stand-in ending. A pruned run takes no more lines. No two parts may be of one run.
   */
  Map<String, Progress> append(List<Part> parts);

  /** Leaves out the runs that the store has not heard of. */
  Map<String, Progress> progress(List<String> runIds);

  /** Leaves out the runs whose copies are not sealed. */
  Map<String, Contents> contents(List<String> runIds);

  /** Puts back the lines that a sealed copy lacks, if it then has this hash, and says whether. */
  boolean restore(Part whole, String sha256);

  /** Closes the store to the first release for good. Returns false if it was closed already. */
  boolean finishUpgrade();

  /** Keeps a call's intent until its run's seal arrives. */
  void addIntent(String runId, String intent);

  List<String> intents(String runId);

  /** Says that the writers of these runs are alive. */
  void touch(List<String> runIds);

  /** The unsealed runs whose writers have given no sign of life for this long. */
  List<String> abandoned(Duration silence);

  /**
   * Ends the copy of an abandoned run, unless it has grown past {@code offset} or has an ending.
   * Should the real file turn up after all, its lines take the place of these.
   */
  boolean standIn(String runId, long offset, List<byte[]> lines);

  /** Every copy, in order of id. */
  List<Copy> copies();

  /** The ids of the next copies after this id, in order; none after the last. */
  List<String> copiesAfter(String runId);

  /** A run's copy, byte for byte, or null if it has no lines. */
  @Nullable InputStream read(String runId);

  /**
   * Puts other lines in the place of a copy that has an ending, if its last line has this hash, and
   * says whether. The run then takes no more lines from any replica.
   */
  boolean replace(String runId, String oldHash, List<byte[]> lines);

  /** Erases a run's lines, and keeps a replica that still has the file from shipping it again. */
  void prune(String runId);

  /** The fleet's ledger. {@link #append} and {@link #standIn} enter what they take. */
  Ledger ledger();

  /** Makes the index that {@link #forEachAbout} uses. Returns why it cannot, or null. */
  @Nullable String subjectIndexProblem();

  /** A connection outside the pool, for the index of runs. The caller closes it. */
  Connection connect();
}
