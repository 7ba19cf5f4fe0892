package deliberate.internal.console;

import deliberate.internal.approval.OpenApproval;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The calls on one page of the inbox. A call that has been shown keeps its place whatever becomes
 * of it, and others only join the end. Pages start at a call and not at a number, since every
 * answer would change what a number means.
 *
 * @param from the position at which it starts; empty on the first page
 */
public record InboxWindow(
    String from, List<String> ids, @Nullable Others older, @Nullable Others newer) {
  static final int PAGE_SIZE = 25;

  /** With the answered ones. Their ids must fit in an address. */
  static final int MOST_SHOWN = 60;

  /** The waiting calls to one side of the page, and the way to the nearest. */
  public record Others(int count, String path) {}

  /** Its {@code fields} are {@code shown}, and {@code from} or {@code page}; any may be empty. */
  static InboxWindow of(List<OpenApproval> pending, UnaryOperator<String> fields) {
    List<OpenApproval> waiting =
        pending.stream()
            .sorted(
                Comparator.comparing((OpenApproval call) -> call.created().toEpochMilli())
                    .thenComparing(OpenApproval::id))
            .toList();
    Set<String> ids = new LinkedHashSet<>();
    Stream.of(fields.apply("shown").split(",", -1))
        .filter(id -> id.matches("apr_[0-9a-f]{20}"))
        .limit(MOST_SHOWN)
        .forEach(ids::add);
    String from = start(waiting, fields, ids.isEmpty());
    List<OpenApproval> others = waiting.stream().filter(call -> !ids.contains(call.id())).toList();
    int older = (int) others.stream().filter(call -> position(call).compareTo(from) < 0).count();
    int room = Math.min(PAGE_SIZE - (waiting.size() - others.size()), MOST_SHOWN - ids.size());
    int end = Math.min(others.size(), older + Math.max(0, room));
    others.subList(older, end).forEach(call -> ids.add(call.id()));
    return new InboxWindow(
        from,
        List.copyOf(ids),
        older == 0
            ? null
            : new Others(
                older, path(older <= PAGE_SIZE ? "" : position(others.get(older - PAGE_SIZE)))),
        end == others.size()
            ? null
            : new Others(others.size() - end, path(position(others.get(end)))));
  }

  /** The address that shows these calls again. */
  String source() {
    return path(from) + (from.isEmpty() ? "?" : "&") + "shown=" + String.join(",", ids);
  }

  /** A page that would open past the last call opens on the last page. */
  private static String start(
      List<OpenApproval> waiting, UnaryOperator<String> fields, boolean opening) {
    String from = fields.apply("from");
    String page = fields.apply("page");
    int lastPage = Math.max(0, waiting.size() - 1) / PAGE_SIZE;
    int skipped = page.matches("[1-9]\\d{0,5}") ? Integer.parseInt(page) - 1 : 0;
    if (from.matches("\\d{14}\\.\\w{1,40}")) {
      if (!opening || waiting.stream().anyMatch(call -> position(call).compareTo(from) >= 0)) {
        return from;
      }
      skipped = lastPage;
    }
    int first = Math.min(skipped, lastPage) * PAGE_SIZE;
    return first == 0 ? "" : position(waiting.get(first));
  }

  private static String position(OpenApproval call) {
    return String.format(Locale.ROOT, "%014d.%s", call.created().toEpochMilli(), call.id());
  }

  private static String path(String from) {
    return from.isEmpty() ? "/approvals" : "/approvals?from=" + from;
  }
}
