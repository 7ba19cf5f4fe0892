package deliberate.internal.contract;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs numbered tasks, each on a thread of its own. */
public final class AtOnce {
  private AtOnce() {}

  /** Returns their results, in the order of their numbers. */
  public static <T> List<T> run(int tasks, IntFunction<T> task) {
    List<CompletableFuture<T>> started =
        IntStream.range(0, tasks)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> task.apply(i), work -> new Thread(work).start()))
            .toList();
    return started.stream().map(CompletableFuture::join).toList();
  }
}
