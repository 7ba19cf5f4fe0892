package deliberate.internal.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.config.EventSinkConfig;
import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.notice.Notices;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HexFormat;
import java.util.List;

/** A place to which events are written. One thread uses it, and may be kept waiting. */
sealed interface EventOutput {
  /** An event as one line of JSON, with the id under which a webhook is sent it each time. */
  record Event(String id, String json) {}

  /** For messages. It holds no secret. */
  String name();

  /** The most events that one {@link #write} takes. */
  default int batchSize() {
    return 500;
  }

  void write(List<Event> events) throws IOException;

  static EventOutput of(EventSinkConfig.Target target, Clock clock, Notices notices) {
    if (target instanceof EventSinkConfig.ToWebhook to) {
      return new Posts(new Webhook(to.webhook(), "events[].webhook"), clock);
    }
    return target instanceof EventSinkConfig.ToFile to ? new Lines(to.file()) : new Stderr(notices);
  }

  /** Opened for each batch, so that it can be rotated. One append keeps processes' lines apart. */
  final class Lines implements EventOutput {
    private final Path file;
    private boolean mayBeTorn;

    private Lines(Path file) {
      this.file = file;
    }

    @Override
    public String name() {
      return file.toString();
    }

    @Override
    public void write(List<Event> events) throws IOException {
      StringBuilder lines = new StringBuilder(mayBeTorn ? "\n" : "");
      events.forEach(event -> lines.append(event.json()).append('\n'));
      if (!Files.exists(file)) {
        create();
      }
      try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
        long before = file.toFile().length();
        try {
          out.write(lines.toString().getBytes(UTF_8));
          mayBeTorn = false;
        } catch (IOException diskFull) {
          mayBeTorn |= file.toFile().length() > before;
          throw diskFull;
        }
      }
    }

    private void create() throws IOException {
      try {
        OwnerOnlyFiles.createFile(file);
      } catch (FileAlreadyExistsException anotherProcessWasFirst) {
        // Or a file stands where its folder should be, which opening it reports.
      }
    }
  }

  /** In ASCII, so that no text acts on a terminal, and none is lost to its character set. */
  record Stderr(Notices notices) implements EventOutput {
    @Override
    public String name() {
      return "stderr";
    }

    @Override
    public void write(List<Event> events) {
      for (Event event : events) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < event.json().length(); i++) {
          char c = event.json().charAt(i);
          if (c < 0x7f) {
            line.append(c);
          } else {
            line.append("\\u").append(HexFormat.of().toHexDigits(c));
          }
        }
        notices.printAsIs(line.toString());
      }
    }
  }

  record Posts(Webhook webhook, Clock clock) implements EventOutput {
    @Override
    public String name() {
      return "the webhook at " + webhook.host();
    }

    @Override
    public int batchSize() {
      return 1;
    }

    @Override
    public void write(List<Event> events) throws IOException {
      for (Event event : events) {
        webhook.post(event.id(), event.json(), clock.instant());
      }
    }
  }
}
