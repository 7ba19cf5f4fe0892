package deliberate.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.internal.config.ConsoleConfig.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class OidcConfigTest {
  private static final String YAML =
      """
      console:
        oidc:
          issuer: https://login.example.com/realms/staff
          client_id: deliberate
          client_secret: "hush\\n"
          scopes: openid email, groups
          groups:
            Finance-Leads: {role: approver, assignees: [finance]}
            sre: Approver
            support: viewer
      """;

  @Test
  void groupsGiveTheHighestOfTheirRolesAndOnlyApproversGroupsGiveAssignees() {
    OidcConfig oidc = read(YAML);
    var lead = oidc.user("ann", List.of(), List.of("support", "Finance-Leads", "unlisted"));
    assertThat(lead.role()).isEqualTo(Role.APPROVER);
    assertThat(lead.groups()).containsExactly("Finance-Leads", "finance");
    assertThat(oidc.user("ann", List.of(), List.of("support")).role()).isEqualTo(Role.VIEWER);
    assertThat(oidc.user("ann", List.of(), List.of("finance", "SRE"))).isNull();
  }

  @Test
  void valuesAreTakenAsPeoplePasteThemAndTheSecretIsNeverPrinted() {
    OidcConfig oidc = read(YAML.replace("/staff", "/staff/.well-known/openid-configuration"));
    assertThat(oidc.issuer()).isEqualTo("https://login.example.com/realms/staff");
    assertThat(oidc.scopes()).containsExactly("openid", "email", "groups");
    assertThat(oidc.clientSecret()).isEqualTo("hush");
    assertThat(oidc.toString()).doesNotContain("hush");
  }

  @Test
  void aSectionThatCannotWorkIsRefusedWithItsCause() {
    assertThatThrownBy(() -> read(YAML.replace("https:", "http:")))
        .hasMessageContainingAll(":3:", "loopback only");
    assertThatThrownBy(() -> read(YAML.replace("role: approver", "role: viewer")))
        .hasMessageContainingAll(":8:", "write role: approver");
    assertThatThrownBy(() -> read(YAML.substring(0, YAML.indexOf("      Finance"))))
        .hasMessageContaining("nobody could sign in");
  }

  @Test
  void theManualsExampleLoads() throws IOException {
    Path page = Path.of(System.getProperty("deliberate.root"), "docs/single-sign-on.md");
    String example = Files.readString(page).split("```(yaml)?", -1)[1].stripIndent();
    assertThat(read(example.replace("${OIDC_CLIENT_SECRET}", "hush")).groups())
        .containsOnlyKeys("support", "sre", "finance-leads");
  }

  private static OidcConfig read(String yaml) {
    return ConfigLoader.parse(yaml, Path.of(".")).console().oidc();
  }
}
