package deliberate.internal.journal.format;

import deliberate.internal.config.Config;
import deliberate.internal.json.JsonLine;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.provenance.CiJob;
import deliberate.internal.provenance.GitCheckout;
import deliberate.internal.provenance.HostName;
import deliberate.internal.provenance.Version;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What is the same on every line that a process writes.
 *
 * @param fields {@code labels}, {@code host}, {@code agent_version}, {@code git} and {@code ci} as
 *     JSON fields
 * @param usualEnding the last fields of an ordinary call, kept from the first line that has them
 */
public record ProcessFields(
    String fields, @Nullable String commit, AtomicReference<@Nullable JsonLine> usualEnding) {
  /** Whether these fields, or the line that has them, name no version, as 0.1.0's do not. */
  public static boolean areOfFirstRelease(String fields) {
    return !fields.contains("\"agent_version\":\"");
  }

  public static ProcessFields of(
      Config config, Path workingDirectory, Map<String, String> environment) {
    var json = new JsonWriter().field("labels", config.labels().isEmpty() ? null : config.labels());
    json.field("host", HostName.NAME).field("agent_version", Version.NUMBER);
    GitCheckout git = GitCheckout.find(workingDirectory, environment);
    if (git != null) {
      json.begin("git").field("commit", git.commit()).field("branch", git.branch()).end();
    }
    CiJob ci = CiJob.find(environment);
    if (ci != null) {
      json.begin("ci")
          .field("provider", ci.provider())
          .field("run_id", ci.runId())
          .field("job", ci.job())
          .field("url", ci.url())
          .end();
    }
    return new ProcessFields(
        json.toString(), git == null ? null : git.commit(), new AtomicReference<>());
  }
}
