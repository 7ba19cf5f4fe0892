package deliberate.internal.yaml;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads one YAML document into {@link YamlNode}s. It works from the parser's events, since only
 * they show a bare {@code !} tag, which would silently drop the negation from {@code when: !
 * allowed}.
 */
public final class YamlReader {
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_DEPTH = 50;

  /** Of characters and nodes, with aliases written out. */
  private static final int MAX_WEIGHT = 4 * MAX_BYTES;

  private static final int MAX_VALUES = 200_000;

  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

  private record Anchor(YamlNode.Content content, long weight, int values, int height) {}

  private final ConfigProblems problems;
  private final ParserImpl parser;
  private final @Nullable Map<String, String> environment;
  private final Map<String, Anchor> anchors = new HashMap<>();
  private long weight;
  private int values;
  private int deepest;
  private int lastLine = 1;

  private YamlReader(String file, Reader text, @Nullable Map<String, String> environment) {
    this.problems = new ConfigProblems(file);
    this.parser = new ParserImpl(new StreamReader(text), new LoaderOptions());
    this.environment = environment;
  }

  /** With no environment, {@code ${VAR}} is plain text. */
  public static YamlNode read(Path file, @Nullable Map<String, String> environment) {
    Reader text = new UnicodeReader(new ByteArrayInputStream(bytes(file)));
    return new YamlReader(file.toString(), text, environment).document();
  }

  /** A file's text, in whichever of YAML's encodings it was saved. */
  public static String text(Path file) {
    var text = new StringWriter();
    try (Reader in = new UnicodeReader(new ByteArrayInputStream(bytes(file)))) {
      in.transferTo(text);
    } catch (IOException e) {
      throw new ConfigException(file + ": the file is not plain text; save it as UTF-8");
    }
    return text.toString();
  }

  private static byte[] bytes(Path file) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    } catch (NoSuchFileException e) {
      throw new ConfigException(file + ": there is no such file; check the path");
    } catch (IOException e) {
      throw new ConfigException(
          file + ": cannot be read (" + e + "); check the path and its permissions");
    }
    checkSize(file.toString(), bytes.length);
    return bytes;
  }

  /** Reads text as if it were a file of this name. */
  public static YamlNode parse(
      String file, String yaml, @Nullable Map<String, String> environment) {
    checkSize(file, yaml.length());
    return new YamlReader(file, new StringReader(yaml), environment).document();
  }

  private static void checkSize(String file, int size) {
    if (size > MAX_BYTES) {
      throw new ConfigException(file + ": the file is larger than 1 MiB; shorten it");
    }
  }

  private YamlNode document() {
    try {
      parser.getEvent();
      YamlNode root = new YamlNode(problems, "the file", 1, YamlNode.Nothing.EMPTY);
      while (parser.getEvent().is(Event.ID.DocumentStart)) {
        YamlNode next = node("the file", lineOf(parser.peekEvent()), 0);
        if (root.content() == YamlNode.Nothing.EMPTY) {
          root = next;
        } else if (next.content() != YamlNode.Nothing.EMPTY) {
          next.problem("a second YAML document starts here; remove the \"---\" above it");
        }
        parser.getEvent();
      }
      return root;
    } catch (MarkedYAMLException e) {
      // The library's full message quotes the line, which may hold a secret.
      String context =
          e.getContextMark() == null
              ? ""
              : " " + e.getContext() + " from line " + (e.getContextMark().getLine() + 1);
      lastLine = e.getProblemMark() == null ? lastLine : e.getProblemMark().getLine() + 1;
      throw fatal(
          "not valid YAML: " + e.getProblem() + context + "; " + advice(e.getProblemMark()));
    } catch (IllegalArgumentException e) {
      throw fatal("not valid YAML: an escape is out of range; put the value in single quotes");
    } catch (YAMLException e) {
      String why =
          e.getCause() instanceof CharacterCodingException
              ? "it has bytes of another encoding"
              : e.getMessage();
      throw fatal("the file is not plain text (" + why + "); save it as UTF-8");
    }
  }

  private static String advice(@Nullable Mark near) {
    return near != null && Arrays.stream(near.getBuffer()).anyMatch(c -> c == '\u00a0')
        ? "there are no-break spaces near here, as text from a web page has; retype them as spaces"
        : "indent with spaces, and quote values that hold \": \" or \"${\" or start with * @ ! or a quote";
  }

  private YamlNode node(String name, int line, int depth) {
    NodeEvent event = (NodeEvent) parser.getEvent();
    lastLine = lineOf(event);
    if (event instanceof AliasEvent) {
      Anchor anchor = anchors.get(event.getAnchor());
      if (anchor == null) {
        String named = YamlNode.quote(event.getAnchor());
        throw fatal("no anchor above is named " + named + "; quote a value that starts with *");
      }
      values += anchor.values();
      grow(anchor.weight(), depth + anchor.height());
      return new YamlNode(problems, name, line, anchor.content());
    }
    long weightBefore = weight;
    int valuesBefore = values++;
    int deepestBefore = deepest;
    deepest = 0;
    grow(1, depth);
    YamlNode.Content content;
    if (event instanceof ScalarEvent scalar) {
      content = scalar(scalar, depth);
    } else {
      refuseTag(((CollectionStartEvent) event).getTag());
      content = event.is(Event.ID.MappingStart) ? mapping(depth) : sequence(name, depth);
      parser.getEvent();
    }
    if (event.getAnchor() != null) {
      anchors.put(
          event.getAnchor(),
          new Anchor(content, weight - weightBefore, values - valuesBefore, deepest - depth));
    }
    deepest = Math.max(deepest, deepestBefore);
    return new YamlNode(problems, name, line, content);
  }

  private YamlNode.Content scalar(ScalarEvent event, int depth) {
    refuseTag(event.getTag());
    String written = event.getValue();
    grow(written.length(), depth);
    if (event.isPlain() && NULLS.contains(written)) {
      return YamlNode.Nothing.EMPTY;
    }
    String text =
        environment != null && written.contains("${")
            ? EnvironmentVariables.expand(written, environment, problems, lastLine)
            : written;
    return new YamlNode.Scalar(text, written, !event.isPlain());
  }

  private YamlNode.Content sequence(String name, int depth) {
    List<YamlNode> items = new ArrayList<>();
    String itemName = "an entry of " + name;
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(node(itemName, lineOf(parser.peekEvent()), depth + 1));
    }
    return new YamlNode.Sequence(List.copyOf(items));
  }

  private YamlNode.Content mapping(int depth) {
    Map<String, YamlNode> entries = new LinkedHashMap<>();
    List<YamlNode> merged = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      int line = lineOf(parser.peekEvent());
      String key = key(node("a key", line, depth + 1));
      YamlNode value = node(YamlNode.quote(key), line, depth + 1);
      if (key.equals("<<")) {
        merged.addAll(value.isList() ? value.items() : List.of(value));
      } else if (entries.putIfAbsent(key, value) != null) {
        String fix = value.isMapping() ? "merge the two" : "keep one";
        value.problem("duplicate key " + YamlNode.quote(key) + "; " + fix);
      }
    }
    for (YamlNode defaults : merged) {
      defaults.entries().forEach(entries::putIfAbsent);
    }
    return new YamlNode.Mapping(Collections.unmodifiableMap(entries));
  }

  /** A list as a key, which {@code tools:} allows, becomes its items with commas between. */
  private static String key(YamlNode key) {
    List<String> parts = new ArrayList<>();
    for (YamlNode part : key.isList() ? key.items() : List.of(key)) {
      if (part.text() != null && part.isFromEnvironment()) {
        part.problem("a key cannot read the environment; write it out");
      }
      parts.add(part.written());
    }
    return String.join(",", parts);
  }

  private void refuseTag(@Nullable String tag) {
    if (tag != null) {
      throw fatal("YAML reads a leading ! as a tag; put the whole value in quotes");
    }
  }

  private void grow(long added, int depth) {
    weight += added;
    deepest = Math.max(deepest, depth);
    if (depth > MAX_DEPTH) {
      throw fatal("nested more than " + MAX_DEPTH + " deep; flatten it");
    }
    if (weight > MAX_WEIGHT) {
      throw fatal("aliases expand to more than 4 MiB; use fewer");
    }
    if (values > MAX_VALUES) {
      throw fatal("there are over 200,000 keys and values, once aliases expand; use fewer");
    }
  }

  private ConfigException fatal(String problem) {
    problems.add(lastLine, problem);
    return problems.exception();
  }

  private static int lineOf(Event event) {
    return event.getStartMark().getLine() + 1;
  }
}
