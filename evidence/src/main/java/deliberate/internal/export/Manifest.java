package deliberate.internal.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import deliberate.internal.json.Json;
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
record Manifest(@Nullable String version, @Nullable String keyId, @Nullable String publicKey) {
  static final String FILE = "manifest.json";
  static final int VERSION = 1;

  /** Writes the head, then the runs, which wait in a file with a comma between them. */
  static void write(Path file, Map<String, Object> head, Path runs) throws IOException {
    try (Writer out = Files.newBufferedWriter(file);
        Reader entries = Files.newBufferedReader(runs)) {
      out.write("{\n");
      for (Map.Entry<String, Object> field : head.entrySet()) {
        out.write("  " + Json.write(field.getKey()) + ": ");
        if (field.getValue() instanceof Map<?, ?> object && !object.isEmpty()) {
          String separator = "{\n    ";
          for (Map.Entry<?, ?> inner : object.entrySet()) {
            out.write(separator + Json.write(inner.getKey()) + ": " + Json.write(inner.getValue()));
            separator = ",\n    ";
          }
          out.write("\n  },\n");
        } else {
          out.write(Json.write(field.getValue()) + ",\n");
        }
      }
      out.write("  \"runs\": [");
      entries.transferTo(out);
      out.write("\n  ]\n}\n");
    }
  }

  /** Reads the head, and gives each run's file and hash to {@code runs}. */
  static Manifest read(Path file, BiConsumer<String, String> runs) throws IOException {
    String version = null;
    Map<String, String> signer = Map.of();
    try (JsonParser json = new JsonFactory().createParser(file.toFile())) {
      json.nextToken();
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        JsonToken value = json.nextToken();
        if (key.equals("version")) {
          version = json.getText();
        } else if (key.equals("signer") && value == JsonToken.START_OBJECT) {
          signer = texts(json, Set.of("key_id", "public_key"));
        } else if (key.equals("runs") && value == JsonToken.START_ARRAY) {
          while (json.nextToken() == JsonToken.START_OBJECT) {
            Map<String, String> run = texts(json, Set.of("file", "sha256"));
            runs.accept(run.getOrDefault("file", ""), run.getOrDefault("sha256", ""));
          }
        }
        json.skipChildren();
      }
    }
    return new Manifest(version, signer.get("key_id"), signer.get("public_key"));
  }

  private static Map<String, String> texts(JsonParser json, Set<String> keys) throws IOException {
    Map<String, String> texts = new HashMap<>();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      if (json.nextToken() == JsonToken.VALUE_STRING && keys.contains(key)) {
        texts.put(key, json.getText());
      }
      json.skipChildren();
    }
    return texts;
  }
}
