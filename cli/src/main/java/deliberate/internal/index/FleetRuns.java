package deliberate.internal.index;

import deliberate.internal.erasure.ErasedCopies;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.journal.shipping.RunShipper;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The runs that a fleet has shipped. Deleting one also deletes this machine's file of it. */
public record FleetRuns(FleetStore store, RunFolder local) implements RunSource {
  @Override
  public List<Stored> list() {
    return store.copies().stream()
        .map(copy -> new Stored(copy.runId() + SUFFIX, copy.bytes()))
        .toList();
  }

  @Override
  public void forEachName(NameReader reader) throws IOException {
    for (List<String> page = store.copiesAfter("");
        !page.isEmpty();
        page = store.copiesAfter(page.get(page.size() - 1))) {
      for (String id : page) {
        reader.accept(id + SUFFIX);
      }
    }
  }

  @Override
  public InputStream open(String name) throws IOException {
    InputStream copy = name.indexOf('\0') < 0 ? store.read(RunSource.id(name)) : null;
    if (copy == null) {
      throw new NoSuchFileException(name);
    }
    return copy;
  }

  @Override
  public void delete(String name) throws IOException {
    store.prune(RunSource.id(name));
    try {
      local.delete(name);
    } catch (NoSuchFileException writtenElsewhere) {
      // Another replica wrote it.
    }
  }

  @Override
  public void replace(String name, String oldHash, List<byte[]> lines) throws IOException {
    ErasedCopies.announce(store, RunSource.id(name));
    if (!store.replace(RunSource.id(name), oldHash, lines)) {
      throw new IOException(name + " was changed meanwhile; erase again");
    }
  }

  @Override
  public byte @Nullable [] policy(String digest) {
    String text =
        digest.matches("[0-9a-f]{64}") ? store.get(RunShipper.POLICIES + "/" + digest) : null;
    return text == null ? null : text.getBytes(StandardCharsets.UTF_8);
  }

  @Override
  public String location() {
    return store.location();
  }
}
