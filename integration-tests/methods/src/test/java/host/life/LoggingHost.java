package host.life;

import java.util.logging.LogManager;

/** Chooses its log manager in {@code main}, as Quarkus and WildFly do. */
public final class LoggingHost {
  public static final class Chosen extends LogManager {}

  private LoggingHost() {}

  public static void main(String[] args) {
    System.setProperty("java.util.logging.manager", Chosen.class.getName());
    System.out.println(LogManager.getLogManager().getClass().getSimpleName());
  }
}
