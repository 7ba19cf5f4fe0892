package deliberate.internal.config;

import java.util.List;

/** The {@code console:} section. */
public record ConsoleConfig(List<User> users) {
  /** What a signed-in user may do. */
  public enum Role {
    VIEWER,
    APPROVER
  }

  /** One of {@code users}; {@code tokenSha256} is lower-case hex. */
  public record User(String name, String tokenSha256, Role role, List<String> groups) {
    @Override
    public String toString() {
      return "User[" + name + ", " + role + ", " + groups + "]";
    }
  }
}
