package deliberate.internal.notice;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** One-line messages for the operator. They never touch stdout or the host's logging. */
public final class Notices {
  private static final int MAX_TOPICS = 1_000;

  private final Consumer<String> sink;
  private final Set<String> told = ConcurrentHashMap.newKeySet();

  public Notices(Consumer<String> sink) {
    this.sink = sink;
  }

  @SuppressWarnings("AnonymousHasLambdaAlternative") // the JVM's first lambda is slow to link
  public static Notices toStderr() {
    return new Notices(
        new Consumer<>() {
          @Override
          public void accept(String line) {
            System.err.println(line);
          }
        });
  }

  public void say(String message) {
    StringBuilder line = new StringBuilder("deliberate: ");
    for (int i = 0; i < message.length(); i++) {
      char c = message.charAt(i);
      line.append(Character.isISOControl(c) || Character.getType(c) == Character.FORMAT ? ' ' : c);
    }
    sink.accept(line.toString());
  }

  /** For a line that programs read. It must hold no control character. */
  public void printAsIs(String line) {
    sink.accept(line);
  }

  /** Warns once a topic, so that a fault on every call does not flood the log. */
  public void warnOnce(String topic, String message) {
    if (told.size() < MAX_TOPICS && told.add(topic)) {
      say("warning: " + message);
    }
  }
}
