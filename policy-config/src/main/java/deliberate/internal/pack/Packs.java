package deliberate.internal.pack;

import deliberate.internal.sql.Sql;
import deliberate.internal.sql.SqlKind;
import java.util.List;

/** Makes packs by name. */
public final class Packs {
  public static final List<String> NAMES =
      List.of(
          "destructive-infra",
          "credential-read",
          "path-allowlist",
          "production-write",
          "self-protection");

  private Packs() {}

  public static Pack create(String name, PackOptions options) {
    if (!name.equals("destructive-infra")) {
      return call -> new Finding.Unknown(name + " cannot inspect calls in this build");
    }
    return call ->
        call.arguments().get("sql") instanceof String sql && Sql.kind(sql) == SqlKind.DESTRUCTIVE
            ? new Finding.Match("the SQL destroys data: " + Sql.read(sql).what())
            : Finding.nothing();
  }
}
