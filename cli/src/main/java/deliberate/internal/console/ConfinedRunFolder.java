package deliberate.internal.console;

import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens run files alone: no other file of the folder, and no link that leads out of it. */
record ConfinedRunFolder(RunSource source) implements RunSource {
  private static final Pattern NAME = Pattern.compile("[^./\\\\\\x00][^/\\\\\\x00]*\\.jsonl");

  @Override
  public InputStream open(String name) throws IOException {
    try {
      if (NAME.matcher(name).matches()
          && !(source instanceof RunFolder runs
              && Files.isSymbolicLink(runs.folder().resolve(name)))) {
        return source.open(name);
      }
    } catch (InvalidPathException unspellable) {
      // No file here can have that name.
    }
    throw new NoSuchFileException(name);
  }

  @Override
  public List<Stored> list() throws IOException {
    return source.list();
  }

  @Override
  public void delete(String name) throws IOException {
    source.delete(name);
  }

  @Override
  public byte @Nullable [] policy(String digest) throws IOException {
    return source.policy(digest);
  }

  @Override
  public String location() {
    return source.location();
  }
}
