package deliberate.internal.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.config.Config;
import deliberate.internal.journal.Journal;
import deliberate.internal.notice.Notices;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Tells the operator of each gap in the guard, and keeps this process's {@link CoverageReport}. */
public final class CoverageLog {
  private static final int MAX_GAPS = 100;

  private final Journal journal;
  private final Notices notices;
  private final boolean hasConfig;
  private final String program;
  private final Path file;
  private final Map<String, String> hooked = new TreeMap<>();
  private final Map<String, String> gaps = new TreeMap<>();

  /** Replaces the report of this program's last start. */
  public CoverageLog(Config config, String program, Journal journal, Notices notices) {
    this.journal = journal;
    this.notices = notices;
    this.program = program;
    hasConfig = config.file() != null;
    file =
        CoverageReport.folder(config.dir())
            .resolve(Integer.toHexString(program.hashCode()) + ".json");
    write();
  }

  public synchronized void hooked(String framework, String version) {
    journal.hooked(framework, version);
    if (!version.equals(hooked.put(framework, version))) {
      write();
    }
  }

  /** Says once that something can run tools without the gate, and what to do about it. */
  public void gap(String finding, String fix) {
    synchronized (this) {
      if (gaps.size() < MAX_GAPS && gaps.putIfAbsent(finding, fix) == null) {
        journal.gap(finding);
        write();
      }
    }
    notices.warnOnce(finding, finding + ". " + fix);
  }

  private void write() {
    // With no config and nothing wrong, a JVM that calls no tool leaves nothing behind.
    if (hasConfig || !gaps.isEmpty() || file.toFile().exists()) {
      try {
        journal.replace(file, new CoverageReport(program, hooked, gaps).json().getBytes(UTF_8));
      } catch (IOException unwritable) {
        // Each gap is on stderr too, and the journal says when its folder cannot be written.
      }
    }
  }
}
