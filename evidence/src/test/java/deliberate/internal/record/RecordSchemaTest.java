package deliberate.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import deliberate.internal.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Holds the hand-written validator to the published schema, as a standard validator reads it. */
class RecordSchemaTest {
  private static final String SMALLEST =
      """
      {"decision_id":"d","run_id":"r","timestamp":"2026-04-01T09:30:00Z","task":"t","reasoning":"",
       "chosen":{"action":"a"},"alternatives":[{"action":"b"}],"policy":{"observed":[{}]},
       "seal":{"hooked":[{}]}}""";
  private static final String PROBES =
      """
      [null, "", "text", "blocked", "pass", "pending", "deny", "2026-04-01T09:30:00.250Z",
       "2026-02-30T09:30:00.250Z", "2026-04-01T09:30:00+02:00", "2026-04-01", true, 0, 1, 2.0, 0.5, 1.5,
       -1, [], ["a"], [1], [null], [{}], [{"action":"a"}], {}, {"action":"a"}, "LEFT OUT"]""";

  @Test
  void theSchemaAndTheTableNameTheSameFields() throws Exception {
    List<String> inSchema = new ArrayList<>();
    collect("", Json.parseObject(schemaText()), inSchema);
    assertThat(inSchema)
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(RecordField.values()).skip(1).map(RecordField::path).toList());
  }

  @Test
  void bothAgreeOnEveryKindOfValueInEveryField() throws Exception {
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(schemaText(), InputFormat.JSON);
    for (RecordField field : Arrays.stream(RecordField.values()).skip(1).toList()) {
      for (Object probe : (List<?>) Json.parse(PROBES)) {
        Map<String, Object> record = Json.parseObject(SMALLEST);
        Map<String, Object> holder = holder(record, field.parent);
        holder.put(field.key, probe);
        holder.remove(field.key, "LEFT OUT");
        String line = Json.write(record);
        List<String> faults = new ArrayList<>();
        RecordParser.parse(line.getBytes(UTF_8), false, faults);
        var errors =
            schema.validate(
                line,
                InputFormat.JSON,
                context -> context.executionConfig(config -> config.formatAssertionsEnabled(true)));
        assertThat(faults.isEmpty())
            .as("%s%n%s%n%s", line, faults, errors)
            .isEqualTo(errors.isEmpty());
      }
    }
  }

  private static Map<String, Object> holder(Map<String, Object> record, RecordField field) {
    if (field == RecordField.LINE) {
      return record;
    }
    Object value = holder(record, field.parent).computeIfAbsent(field.key, key -> new HashMap<>());
    return Json.asObject(value instanceof List<?> list ? list.get(0) : value);
  }

  private static void collect(String prefix, Map<String, Object> schema, List<String> paths) {
    Map<String, Object> shape = Json.asObject(schema.getOrDefault("items", schema));
    Json.asObject(shape.getOrDefault("properties", Map.of()))
        .forEach(
            (key, value) -> {
              paths.add(prefix + key);
              collect(prefix + key + ".", Json.asObject(value), paths);
            });
  }

  private static String schemaText() throws Exception {
    try (var in = RecordField.class.getResourceAsStream("/deliberate/record.schema.json")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
