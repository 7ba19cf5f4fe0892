package deliberate.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.DriverManager;

/** Changes a console's runs where they are stored, behind Deliberate's back. */
record StoredRuns(RunningConsole console, Store store) {
  /** A file keeps its time. */
  void edit(String run, String from, String to) throws Exception {
    Path home = console.jvm().folder();
    if (store == Store.FILES) {
      Path file = home.resolve(".deliberate/runs/" + run + ".jsonl");
      FileTime time = Files.getLastModifiedTime(file);
      Files.writeString(file, Files.readString(file).replace(from, to));
      Files.setLastModifiedTime(file, time);
      return;
    }
    String url = Files.readString(home.resolve("deliberate.yaml")).split("'", -1)[1];
    String sql =
        "UPDATE deliberate_lines SET line = convert_to(replace(convert_from(line, 'UTF8'), ?, ?), 'UTF8') WHERE run_id = ?";
    try (var connection = DriverManager.getConnection(url);
        var update = connection.prepareStatement(sql)) {
      update.setString(1, from);
      update.setString(2, to);
      update.setString(3, run);
      assertThat(update.executeUpdate()).isPositive();
    }
  }
}
