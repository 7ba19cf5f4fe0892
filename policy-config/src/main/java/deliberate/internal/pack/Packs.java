package deliberate.internal.pack;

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
    return switch (name) {
      case "destructive-infra" -> new DestructiveInfra(options.wrappers());
      case "credential-read" -> new CredentialRead(options.wrappers());
      case "path-allowlist" -> new PathAllowlist(options);
      case "production-write" -> new ProductionWrite(options);
      case "self-protection" -> new SelfProtection(options);
      default -> throw new IllegalArgumentException("no pack is named " + name);
    };
  }
}
