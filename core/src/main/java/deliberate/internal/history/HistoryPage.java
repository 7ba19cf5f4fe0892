package deliberate.internal.history;

import deliberate.internal.limit.LimitCharges;
import deliberate.internal.store.ErasureRequest;
import deliberate.internal.store.FolderRewrite;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.StoredFields;
import deliberate.internal.store.Transaction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of a {@link StoredHistory}, as it is stored: its head, or a page that the head spilled
 * into.
 *
 * @param id tells this history from one of the same conversation that expired or was erased
 * @param about stands for the conversation and the principals of these events, for an erasure
 * @param writers the leases of the replicas that last added to the history
 */
record HistoryPage(
    String id,
    long number,
    List<String> about,
    List<String> events,
    boolean incomplete,
    Instant written,
    List<String> writers) {
  private static final int MAX_WRITERS = 16;

  static final String FOLDER = "history";

  static final HistoryPage NONE =
      new HistoryPage("", 0, List.of(), List.of(), false, Instant.EPOCH, List.of());

  static HistoryPage parse(String key, @Nullable String stored) {
    if (stored == null) {
      return NONE;
    }
    StoredFields fields = StoredFields.parse(key, stored);
    return new HistoryPage(
        fields.text("id"),
        fields.number("page"),
        fields.texts("about"),
        fields.texts("events"),
        fields.flag("incomplete"),
        fields.time("written"),
        fields.optional("writers", List.class) == null ? List.of() : fields.texts("writers"));
  }

  static String key(String head, long number) {
    return head + "-" + number;
  }

  /** Erases whole histories, and returns how many. */
  static long erase(Store store, StoreKey key, ErasureRequest erasure) {
    Set<String> tags = key.subjects(erasure.conversation(), erasure.principal());
    Set<String> heads = new TreeSet<>();
    store.forEachAbout(
        FOLDER,
        tags,
        (name, stored) -> {
          HistoryPage page = parse(FOLDER + "/" + name, stored);
          if (page.about().containsAll(tags) && erasure.isOld(page.written())) {
            heads.add(headOf(FOLDER + "/" + name));
          }
        });
    long erased = 0;
    for (String head : heads) {
      erased += store.transact(transaction -> erase(transaction, head, erasure)) ? 1 : 0;
    }
    return erased;
  }

  private static boolean erase(Transaction transaction, String head, ErasureRequest erasure) {
    HistoryPage newest = parse(head, transaction.get(head));
    boolean taken = erasure.isOld(newest.written());
    if (taken && !erasure.dryRun()) {
      transaction.makeDurable();
      transaction.delete(head);
      for (long number = 0; number < newest.number(); number++) {
        transaction.delete(key(head, number));
      }
    }
    return taken;
  }

  /**
   * Changes events where they stand, so that a process that has read some goes on from there.
   *
   * @param edit takes the key of the history's head and a sealed event
   * @return how many histories it changed
   */
  static long rewrite(Store store, boolean dryRun, BinaryOperator<String> edit) {
    FolderRewrite.Edit ofPage =
        (key, stored) -> {
          HistoryPage page = parse(key, stored);
          List<String> events =
              page.events.stream().map(event -> edit.apply(headOf(key), event)).toList();
          return events.equals(page.events)
              ? null
              : new Transaction.Change(
                  page.with(events).toJson(), page.written.plus(LimitCharges.CONVERSATION_LIFE));
        };
    List<String> pages = FolderRewrite.apply(store, FOLDER, dryRun, ofPage);
    return pages.stream().map(HistoryPage::headOf).distinct().count();
  }

  private static String headOf(String key) {
    return key.replaceFirst("-.*", "");
  }

  private HistoryPage with(List<String> changed) {
    return new HistoryPage(id, number, about, changed, incomplete, written, writers);
  }

  HistoryPage plus(List<String> added, Collection<String> tags, boolean lostSome, Instant now) {
    List<String> all = new ArrayList<>(events);
    all.addAll(added);
    Set<String> subjects = new TreeSet<>(about);
    subjects.addAll(tags);
    String known = id.isEmpty() ? StoreKey.randomHex(8) : id;
    return new HistoryPage(
        known, number, List.copyOf(subjects), all, incomplete || lostSome, now, writers);
  }

  HistoryPage writtenBy(@Nullable String lease) {
    if (lease == null) {
      return this;
    }
    List<String> latest =
        Stream.concat(Stream.of(lease), writers.stream()).distinct().limit(MAX_WRITERS).toList();
    return new HistoryPage(id, number, about, events, incomplete, written, latest);
  }

  HistoryPage next() {
    return emptyAt(number + 1);
  }

  HistoryPage emptyAt(long page) {
    return new HistoryPage(id, page, List.of(), List.of(), incomplete, written, writers);
  }

  String toJson() {
    return StoredFields.document(
        "id", id,
        "page", number,
        "incomplete", incomplete,
        "about", about,
        "events", events,
        "writers", writers.isEmpty() ? null : writers,
        "written", written.toEpochMilli());
  }
}
