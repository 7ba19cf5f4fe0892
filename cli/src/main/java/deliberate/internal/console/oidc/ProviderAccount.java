package deliberate.internal.console.oidc;

import deliberate.internal.config.OidcConfig;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the provider says of a person.
 *
 * @param groupsInUserInfo whether the groups came from the UserInfo endpoint, not the ID token
 */
public record ProviderAccount(
    String subject,
    String name,
    List<String> aliases,
    List<String> groups,
    boolean groupsInUserInfo) {
  private static final List<String> NAME_CLAIMS =
      List.of(
          "sub",
          "email",
          "preferred_username",
          "name",
          "username",
          "cognito:username",
          "upn",
          "unique_name",
          "oid");

  /** The claims of a checked ID token and of the UserInfo endpoint. Either may be empty. */
  record Claims(Map<String, Object> idToken, Map<String, Object> userInfo) {
    private Stream<String> values(String claim) {
      return Stream.concat(texts(idToken, claim).stream(), texts(userInfo, claim).stream());
    }
  }

  static ProviderAccount of(String subject, Claims claims, OidcConfig config) {
    boolean unverified =
        config.nameClaim().equals("email")
            && claims.values("email_verified").anyMatch("false"::equalsIgnoreCase);
    String name =
        unverified ? subject : claims.values(config.nameClaim()).findFirst().orElse(subject);
    // As Kubernetes and some gateways name a person.
    List<String> qualified =
        List.of(config.issuer() + "#" + subject, config.issuer() + "|" + subject);
    return new ProviderAccount(subject, name, qualified, List.of(), false).after(claims, config);
  }

  /** With the groups that these claims give. Earlier names stay, so that a rename hides nothing. */
  ProviderAccount after(Claims claims, OidcConfig config) {
    Stream<String> names =
        Stream.of(NAME_CLAIMS, List.of(config.nameClaim()), config.aliasClaims())
            .flatMap(List::stream)
            .flatMap(claims::values);
    List<String> all = Stream.concat(aliases.stream(), names).distinct().toList();
    String claim = config.groupsClaim();
    // Providers leave the claim out for someone who has lost their last group.
    boolean inUserInfo = groupsInUserInfo || value(claims.userInfo(), claim) != null;
    List<String> now =
        inUserInfo
            ? texts(claims.userInfo(), claim)
            : claims.idToken().isEmpty() ? groups : texts(claims.idToken(), claim);
    return new ProviderAccount(subject, name, all, now, inUserInfo);
  }

  private static List<String> texts(Map<String, Object> claims, String claim) {
    Object value = value(claims, claim);
    Stream<?> items = value instanceof List<?> list ? list.stream() : Stream.ofNullable(value);
    return items.filter(Objects::nonNull).map(String::valueOf).filter(t -> !t.isBlank()).toList();
  }

  /** A name may have dots of its own, as a URL has, or be a path like realm_access.roles. */
  private static @Nullable Object value(Map<?, ?> claims, String claim) {
    int dot = claim.indexOf('.');
    if (claims.containsKey(claim) || dot < 0) {
      return claims.get(claim);
    }
    return claims.get(claim.substring(0, dot)) instanceof Map<?, ?> inner
        ? value(inner, claim.substring(dot + 1))
        : null;
  }
}
