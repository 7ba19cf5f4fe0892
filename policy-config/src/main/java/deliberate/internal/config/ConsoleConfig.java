package deliberate.internal.config;

import deliberate.internal.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code console:} section. */
public record ConsoleConfig(List<User> users, @Nullable OidcConfig oidc) {
  /** What a signed-in user may do. */
  public enum Role {
    VIEWER,
    APPROVER
  }

  /**
   * One of {@code users}, or someone who signed in through the provider.
   *
   * @param tokenSha256 lower-case hex; empty for someone who has no token
   * @param aliases other names by which an application may know them
   */
  public record User(
      String name, String tokenSha256, Role role, List<String> groups, List<String> aliases) {
    @Override
    public String toString() {
      return "User[" + name + ", " + role + ", " + groups + "]";
    }
  }

  /** Of this section, only the users change without a restart. */
  ConsoleConfig withUsersOf(ConsoleConfig later) {
    return new ConsoleConfig(later.users, oidc);
  }

  static ConsoleConfig read(YamlNode section) {
    YamlNode console = section.withKeys("users", "oidc");
    List<User> users = new ArrayList<>();
    Set<String> names = new HashSet<>();
    Set<String> hashes = new HashSet<>();
    for (YamlNode item : console.get("users").items()) {
      YamlNode user = item.withKeys("name", "token_sha256", "role", "groups", "aliases");
      String name = user.require("name", "alice").text("");
      YamlNode token = user.require("token_sha256", "the token's SHA-256 in hex");
      String hash = token.text("").strip().toLowerCase(Locale.ROOT);
      if (token.isPresent() && !hash.matches("[0-9a-f]{64}")) {
        token.problem(
            "\"token_sha256\" is not 64 hex digits; give the token's SHA-256, not the token");
      } else if (token.isPresent() && (!names.add(name) || !hashes.add(hash))) {
        user.problem("another user has this name or token; give each their own");
      }
      users.add(
          new User(
              name,
              hash,
              user.get("role").keyword(Role.VIEWER),
              user.get("groups").texts(),
              user.get("aliases").texts()));
    }
    return new ConsoleConfig(List.copyOf(users), OidcConfig.read(console.get("oidc")));
  }
}
