package deliberate.internal.export;

import deliberate.internal.html.Templates;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.ReplayLinks;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** Links between a pack's pages. A run that is not in the pack gets none. */
record PackLinks(RunFolder copies) implements ReplayLinks {
  /** The name of a run's page. */
  static String page(String name) {
    String page = RunSource.id(name) + ".html";
    return IndexPage.mayBeNamed(page) ? name + ".html" : page;
  }

  @Override
  public @Nullable String run(String name) {
    boolean inPack = Checksums.isPlain(name) && Files.exists(copies.folder().resolve(name));
    return inPack ? Templates.segment(page(name)) : null;
  }

  @Override
  public String unlinked() {
    return ", which is not in this pack";
  }
}
