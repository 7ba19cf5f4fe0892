package deliberate.internal.agent.quiet;

import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.jspecify.annotations.Nullable;

/**
 * What the jar's libraries get in place of {@code java.util.logging.Logger}. A real one would start
 * the JDK's log manager before {@code main} could choose or configure it.
 */
public final class QuietLogger {
  private final String name;

  private QuietLogger(String name) {
    this.name = name;
  }

  public static QuietLogger getLogger(String name) {
    return new QuietLogger(name);
  }

  public String getName() {
    return name;
  }

  public boolean isLoggable(Level level) {
    return false;
  }

  public void info(String message) {}

  public void warning(String message) {}

  public void log(LogRecord record) {}

  public void log(Level level, String message) {}

  public void log(Level level, Supplier<String> message) {}

  public void log(Level level, String message, @Nullable Object parameter) {}

  public void log(Level level, String message, Object[] parameters) {}

  public void log(Level level, String message, Throwable thrown) {}
}
