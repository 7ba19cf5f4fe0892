package deliberate.decision;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Closes the engines that a test opened. */
abstract class OnBench {
  @TempDir Path folder;

  private final List<Bench> opened = new ArrayList<>();

  /** Every bench of one test shares a store, as restarts of one application do. */
  Bench bench(String yaml) {
    Bench bench = new Bench(folder, yaml);
    opened.add(bench);
    return bench;
  }

  @AfterEach
  void closeAll() throws InterruptedException {
    // A watch that is closed finishes its round, which writes to the folder.
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().equals("deliberate: resume answered decisions")) {
        thread.join(60_000);
      }
    }
    opened.forEach(Bench::close);
  }
}
