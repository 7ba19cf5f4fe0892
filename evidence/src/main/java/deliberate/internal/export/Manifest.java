package deliberate.internal.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import deliberate.internal.json.Json;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.text.JsonFields;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** {@code manifest.json}, streamed both ways, and what verifying needs from its head. */
record Manifest(
    @Nullable String version,
    @Nullable String keyId,
    @Nullable String publicKey,
    @Nullable LeftOutRuns leftOut) {
  static final String FILE = "manifest.json";
  static final int VERSION = 1;

  /** Writes the head, then the runs, which wait in a file with a comma between them. */
  static void write(Path file, JsonFields head, Path runs) throws IOException {
    try (Writer out = Files.newBufferedWriter(file);
        Reader entries = Files.newBufferedReader(runs)) {
      out.write("{\n");
      for (var field : head.entrySet()) {
        writeField(out, field.getKey(), field.getValue());
      }
      out.write("  \"runs\": [");
      entries.transferTo(out);
      out.write("\n  ]\n}\n");
    }
  }

  static JsonFields signer(SigningKey key, @Nullable String keyId) {
    return new JsonFields()
        .withOptional("key_id", keyId)
        .with("public_key", key.publicKey().base64());
  }

  /** Copies a manifest with a signer where an export puts one. False if it has no such place. */
  static boolean copySigned(Path from, Path to, JsonFields signer) throws IOException {
    try (BufferedReader in = Files.newBufferedReader(from);
        Writer out = Files.newBufferedWriter(to)) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (line.startsWith("  \"selection\": ")) {
          writeField(out, "signer", signer);
          out.write(line + "\n");
          in.transferTo(out);
          return true;
        }
        out.write(line + "\n");
      }
      return false;
    }
  }

  private static void writeField(Writer out, String key, @Nullable Object value)
      throws IOException {
    out.write("  " + Json.write(key) + ": ");
    if (value instanceof Map<?, ?> object && !object.isEmpty()) {
      String separator = "{\n    ";
      for (Map.Entry<?, ?> inner : object.entrySet()) {
        out.write(separator + Json.write(inner.getKey()) + ": " + Json.write(inner.getValue()));
        separator = ",\n    ";
      }
      out.write("\n  },\n");
    } else {
      out.write(Json.write(value) + ",\n");
    }
  }

  /** Reads the head, and gives each run's file and hash to {@code runs}. */
  static Manifest read(Path file, BiConsumer<String, String> runs) throws IOException {
    String version = null;
    LeftOutRuns leftOut = null;
    Map<String, String> signer = Map.of();
    try (JsonParser json = new JsonFactory().createParser(file.toFile())) {
      json.nextToken();
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        JsonToken value = json.nextToken();
        if (key.equals("version")) {
          version = json.getText();
        } else if (key.equals("signer") && value == JsonToken.START_OBJECT) {
          signer = texts(json, Set.of("key_id", "public_key"));
        } else if (key.equals("ledger") && value == JsonToken.START_OBJECT) {
          Map<String, String> counts = texts(json, Set.of("left_out", "left_out_pruned"));
          leftOut = new LeftOutRuns(count(counts, "left_out"), count(counts, "left_out_pruned"));
        } else if (key.equals("runs") && value == JsonToken.START_ARRAY) {
          while (json.nextToken() == JsonToken.START_OBJECT) {
            Map<String, String> run = texts(json, Set.of("file", "sha256"));
            runs.accept(run.getOrDefault("file", ""), run.getOrDefault("sha256", ""));
          }
        }
        json.skipChildren();
      }
    }
    return new Manifest(version, signer.get("key_id"), signer.get("public_key"), leftOut);
  }

  private static long count(Map<String, String> counts, String key) throws IOException {
    String text = counts.getOrDefault(key, "");
    if (!text.matches("[0-9]{1,18}")) {
      throw new IOException(key + " is not a count");
    }
    return Long.parseLong(text);
  }

  private static Map<String, String> texts(JsonParser json, Set<String> keys) throws IOException {
    Map<String, String> texts = new HashMap<>();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      if (json.nextToken().isScalarValue() && keys.contains(key)) {
        texts.put(key, json.getText());
      }
      json.skipChildren();
    }
    return texts;
  }
}
