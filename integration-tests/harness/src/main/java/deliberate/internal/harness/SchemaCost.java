package deliberate.internal.harness;

import com.fasterxml.jackson.databind.JsonNode;

/** The parameters of a schema that count against Anthropic's limits on strict tools. */
public record SchemaCost(int optional, int unionTyped) {
  public static final SchemaCost NONE = new SchemaCost(0, 0);

  public static SchemaCost of(JsonNode schema) {
    int optional = 0;
    int unionTyped = 0;
    for (JsonNode object : schema.findParents("properties")) {
      optional += object.path("properties").size() - object.path("required").size();
      for (JsonNode member : object.path("properties")) {
        SchemaCost inside = of(member);
        boolean isUnion = member.has("anyOf") || member.path("type").isArray();
        optional += inside.optional;
        unionTyped += inside.unionTyped + (isUnion ? 1 : 0);
      }
    }
    return new SchemaCost(optional, unionTyped);
  }
}
