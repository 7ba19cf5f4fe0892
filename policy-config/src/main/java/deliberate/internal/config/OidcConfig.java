package deliberate.internal.config;

import deliberate.internal.config.ConsoleConfig.Role;
import deliberate.internal.config.ConsoleConfig.User;
import deliberate.internal.yaml.YamlNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code console.oidc:} section.
 *
 * @param scopes empty to ask for the usual ones
 * @param groups by the provider's name for each
 */
public record OidcConfig(
    String issuer,
    String clientId,
    @Nullable String clientSecret,
    List<String> scopes,
    String nameClaim,
    String groupsClaim,
    List<String> aliasClaims,
    Duration recheck,
    Map<String, Group> groups) {
  private static final String ISSUER =
      "\\s*(https://[\\w.-]+|http://(localhost|127(\\.\\d{1,3}){3}|\\[::1]))"
          + "(:\\d{1,5})?(/[\\w/.~:@-]*)?\\s*";
  private static final String DISCOVERY = "/.well-known/openid-configuration";

  /** What a group's members may do. They answer for the group itself and for its assignees. */
  public record Group(Role role, List<String> assignees) {}

  /** The user that a member of these groups is, or null if none of them is listed. */
  public @Nullable User user(String name, List<String> aliases, List<String> memberOf) {
    if (memberOf.stream().noneMatch(groups::containsKey)) {
      return null;
    }
    List<String> answersFor = new ArrayList<>();
    groups.forEach(
        (groupName, group) -> {
          if (group.role() == Role.APPROVER && memberOf.contains(groupName)) {
            answersFor.add(groupName);
            answersFor.addAll(group.assignees());
          }
        });
    Role role = answersFor.isEmpty() ? Role.VIEWER : Role.APPROVER;
    return new User(name, "", role, List.copyOf(answersFor), aliases);
  }

  @Override
  public String toString() {
    return "OidcConfig[" + issuer + ", " + clientId + "]";
  }

  static @Nullable OidcConfig read(YamlNode section) {
    if (section.entries().isEmpty()) {
      return null;
    }
    YamlNode oidc =
        section.withKeys(
            "issuer",
            "client_id",
            "client_secret",
            "scopes",
            "name_claim",
            "groups_claim",
            "alias_claims",
            "recheck",
            "groups");
    String issuer =
        oidc.require("issuer", "https://login.example.com")
            .matching(ISSUER, "an https:// address (http:// is for loopback only)");
    String secret = oidc.get("client_secret").text();
    return new OidcConfig(
        issuer == null ? "" : issuer.strip().replace(DISCOVERY, ""),
        oidc.require("client_id", "deliberate").text("").strip(),
        secret == null ? null : secret.strip(),
        oidc.get("scopes").texts().stream()
            .flatMap(scopes -> Stream.of(scopes.split("[\\s,]+")))
            .filter(scope -> !scope.isEmpty())
            .toList(),
        oidc.get("name_claim").text("email"),
        oidc.get("groups_claim").text("groups"),
        oidc.get("alias_claims").texts(),
        oidc.get("recheck").duration(Duration.ofMinutes(1)),
        groups(oidc.require("groups", "{finance: approver, support: viewer}")));
  }

  private static Map<String, Group> groups(YamlNode section) {
    Map<String, Group> groups = new LinkedHashMap<>();
    section.entries().forEach((name, value) -> groups.put(name, group(value)));
    if (section.isPresent() && groups.isEmpty()) {
      section.problem("\"groups\" is empty, so nobody could sign in; write {finance: approver}");
    }
    return groups;
  }

  private static Group group(YamlNode value) {
    if (!value.isMapping()) {
      return new Group(value.keyword(Role.VIEWER), List.of());
    }
    YamlNode group = value.withKeys("role", "assignees");
    Role role = group.require("role", "approver").keyword(Role.APPROVER);
    List<String> assignees = group.get("assignees").texts();
    if (role == Role.VIEWER && !assignees.isEmpty()) {
      group.get("assignees").problem("a viewer cannot answer for anyone; write role: approver");
    }
    return new Group(role, assignees);
  }
}
