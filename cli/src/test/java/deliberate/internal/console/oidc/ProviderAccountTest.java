package deliberate.internal.console.oidc;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.config.ConfigLoader;
import deliberate.internal.config.OidcConfig;
import deliberate.internal.console.oidc.ProviderAccount.Claims;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProviderAccountTest {
  private static final Map<String, Object> IN_SRE = Map.of("groups", List.of("sre"));
  private static final Map<String, Object> SILENT = Map.of("sub", "u1");

  @Test
  void anAddressThatTheProviderHasNotVerifiedIsNoName() {
    assertThat(account("", Map.of("email", "a@example.com")).name()).isEqualTo("a@example.com");
    var unverified = account("", Map.of("email", "a@example.com", "email_verified", false));
    assertThat(unverified.name()).isEqualTo("u1");
    assertThat(unverified.aliases()).contains("a@example.com");
  }

  @Test
  void groupsAreReadFromAListAWordAPathOrAClaimWithDotsInItsName() {
    assertThat(account("", IN_SRE).groups()).containsExactly("sre");
    assertThat(account("", Map.of("groups", "sre")).groups()).containsExactly("sre");
    assertThat(account("groups_claim: realm.groups", Map.of("realm", IN_SRE)).groups())
        .containsExactly("sre");
    String url = "https://example.com/groups";
    assertThat(account("groups_claim: '" + url + "'", Map.of(url, List.of("sre"))).groups())
        .containsExactly("sre");
  }

  @Test
  void aClaimThatIsNowLeftOutMeansNoGroups() {
    OidcConfig config = config("");
    var byToken = ProviderAccount.of("u1", new Claims(IN_SRE, SILENT), config);
    assertThat(byToken.after(new Claims(SILENT, SILENT), config).groups()).isEmpty();
    var byBoth = ProviderAccount.of("u1", new Claims(IN_SRE, IN_SRE), config);
    assertThat(byBoth.after(new Claims(Map.of(), SILENT), config).groups()).isEmpty();
  }

  @Test
  void aRenamedPersonIsStillKnownByTheOldName() {
    var before = account("alias_claims: staff_number", Map.of("staff_number", 1042, "upn", "old"));
    var after = before.after(new Claims(Map.of("upn", "new"), Map.of()), config(""));
    assertThat(after.aliases()).contains("1042", "old", "new");
  }

  private static ProviderAccount account(String setting, Map<String, Object> idToken) {
    return ProviderAccount.of("u1", new Claims(idToken, Map.of()), config(setting));
  }

  private static OidcConfig config(String setting) {
    String yaml =
        "console: {oidc: {issuer: 'https://example.com', client_id: c, groups: {sre: viewer}, %s}}";
    return ConfigLoader.parse(yaml.formatted(setting), Path.of(".")).console().oidc();
  }
}
