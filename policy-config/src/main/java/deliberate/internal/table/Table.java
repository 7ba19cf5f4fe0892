package deliberate.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.yaml.ConfigException;
import deliberate.internal.yaml.KeySpelling;
import java.io.IOException;
import java.io.InputStream;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A file of lists and rows, in the notation of {@link TableLine}. Its class declares each list and
 * the rows as constants. The file is read when one is first used, and a fault in it then throws
 * {@link ConfigException}. Safe for many threads.
 */
public final class Table {
  private final String file;
  private final Map<String, WordList> lists = new LinkedHashMap<>();
  private @Nullable Rows<?> rows;

  /** The resource of this name in {@code deliberate/tables}. */
  public Table(String file) {
    this.file = file;
  }

  /** The words of the line {@code name = ...}, in its order. */
  public Set<String> list(String name) {
    WordList list = new WordList();
    lists.put(name, list);
    return list;
  }

  /** The lines {@code programs : words}, where a program may have several. */
  public <T> Rows<T> rows(Function<TableLine, T> reader) {
    return declare(new Rows<>(reader, true));
  }

  /** The same, where a program's second line is a fault. */
  public <T> Rows<T> oneRowEach(Function<TableLine, T> reader) {
    return declare(new Rows<>(reader, false));
  }

  private <T> Rows<T> declare(Rows<T> declared) {
    rows = declared;
    return declared;
  }

  private void load() {
    try (InputStream in = Table.class.getResourceAsStream("/deliberate/tables/" + file)) {
      if (in == null) {
        throw new ConfigException(file + ": there is no such table; add it to deliberate/tables");
      }
      read(new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new ConfigException(file + ": cannot be read (" + e + "); check the jar");
    }
  }

  /** Takes this text for the file's. */
  public void read(String text) {
    Map<String, TableLine> listLines = new HashMap<>();
    List<TableLine> rowLines = new ArrayList<>();
    for (TableLine line : TableLine.parse(file, 1, "", text)) {
      String name = line.names().get(0);
      if (!line.isList()) {
        line.require(rows != null, "this table has only lists; write NAME = words");
        rowLines.add(line);
      } else if (!lists.containsKey(name)) {
        throw line.fault("unknown list " + name + "; " + KeySpelling.advice(name, lists.keySet()));
      } else {
        line.require(listLines.put(name, line) == null, "this list is above too; merge the two");
      }
    }
    for (Map.Entry<String, WordList> list : lists.entrySet()) {
      TableLine line = listLines.get(list.getKey());
      if (line == null) {
        throw new ConfigException(file + ": the list " + list.getKey() + " is missing; add it");
      }
      list.getValue().words = new LinkedHashSet<>(line.words());
    }
    if (rows != null) {
      rows.read(rowLines);
    }
  }

  /** What a reader made of each row, by program. */
  public final class Rows<T> {
    private final Function<TableLine, T> reader;
    private final boolean several;
    private volatile @Nullable Map<String, List<T>> byProgram;

    private Rows(Function<TableLine, T> reader, boolean several) {
      this.reader = reader;
      this.several = several;
    }

    /** The program's rows, in the file's order. */
    public List<T> of(String program) {
      Map<String, List<T>> read;
      while ((read = byProgram) == null) {
        load();
      }
      return read.getOrDefault(program, List.of());
    }

    public @Nullable T first(String program) {
      List<T> all = of(program);
      return all.isEmpty() ? null : all.get(0);
    }

    private void read(List<TableLine> lines) {
      Map<String, List<T>> read = new HashMap<>();
      for (TableLine line : lines) {
        T row = reader.apply(line);
        for (String program : line.names()) {
          List<T> all = read.computeIfAbsent(program, unused -> new ArrayList<>());
          if (!several && !all.isEmpty()) {
            throw line.fault(program + " has a line above too; merge the two");
          }
          all.add(row);
        }
      }
      byProgram = read;
    }
  }

  private final class WordList extends AbstractSet<String> {
    private volatile @Nullable Set<String> words;

    private Set<String> words() {
      Set<String> read;
      while ((read = words) == null) {
        load();
      }
      return read;
    }

    @Override
    public boolean contains(@Nullable Object word) {
      return words().contains(word);
    }

    @Override
    public Iterator<String> iterator() {
      return words().iterator();
    }

    @Override
    public int size() {
      return words().size();
    }
  }
}
