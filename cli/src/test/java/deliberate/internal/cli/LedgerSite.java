package deliberate.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.ledger.LedgerEntry;
import deliberate.internal.notice.Notices;
import deliberate.internal.postgres.server.PrivatePostgres;
import deliberate.internal.signing.SealSignature;
import deliberate.internal.signing.SigningKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A store with a signing key, and the means to change what it holds behind the product's back. */
final class LedgerSite {
  final SigningKey key = SigningKey.generate();
  final Path home;
  final Path config;
  final Path pubkey;
  final Path data;

  /** Null on files. */
  final String url;

  LedgerSite(Path home, String store) throws IOException {
    this.home = home;
    data = home.resolve("data");
    url = store.equals("files") ? null : PrivatePostgres.shared().freshUrl();
    Files.writeString(home.resolve("key.pem"), key.pem());
    pubkey = Files.writeString(home.resolve("key.pub"), key.publicKey().pem());
    config =
        Files.writeString(
            home.resolve("deliberate.yaml"),
            "dir: data\njournal: {sync: never, signing_key: key.pem}\n"
                + (url == null
                    ? ""
                    : "store: {url: '" + url + "', key: shared-by-all-replicas}\n"));
  }

  Engine engine() {
    return new Engine(ConfigLoader.load(config), Clock.systemUTC(), new Notices(line -> {}));
  }

  /** Records a run of two calls in a process of its own, and returns its id. */
  String record(String user) {
    try (Engine engine = engine();
        Run run = engine.api(getClass()).startRun("tidy up")) {
      run.principal(Principal.of(user));
      run.call(ToolCall.of("look", Map.of()), () -> "seen");
      run.call(ToolCall.of("wipe", Map.of()), () -> "wiped");
      return run.id();
    }
  }

  CliRun cli(Object... args) {
    return CliRun.of(Stream.concat(Stream.of("--config", config), Stream.of(args)).toArray());
  }

  Path file(String run) {
    return data.resolve("runs/" + run + ".jsonl");
  }

  /** Gives a run these lines, or removes it if there are none. */
  void put(String run, List<String> lines) throws IOException, SQLException {
    if (url != null) {
      sql("DELETE FROM deliberate_lines WHERE run_id = ?", run);
      sql("DELETE FROM deliberate_runs WHERE run_id = ?", run);
      if (!lines.isEmpty()) {
        long bytes = (String.join("\n", lines) + "\n").getBytes(UTF_8).length;
        sql("INSERT INTO deliberate_runs VALUES (?, ?, ?, 0, 'sealed')", run, bytes, lines.size());
      }
      for (int i = 0; i < lines.size(); i++) {
        sql(
            "INSERT INTO deliberate_lines VALUES (?, ?, ?)",
            run,
            i + 1,
            lines.get(i).getBytes(UTF_8));
      }
    } else if (lines.isEmpty()) {
      Files.delete(file(run));
    } else {
      Files.createDirectories(file(run).getParent());
      Files.writeString(file(run), String.join("\n", lines) + "\n");
    }
  }

  /** A run's lines with one text replaced, under a fresh chain that this key signs. */
  List<String> rewritten(String run, String text, String with, SigningKey signer)
      throws IOException {
    List<String> lines = new ArrayList<>();
    for (String original : Files.readAllLines(file(run))) {
      String line = original.replace(text, with);
      if (!lines.isEmpty()) {
        line = line.replaceAll("(?<=\"prev_hash\":\")\\w+", hash(lines));
      }
      int signature = line.indexOf(",\"signature\":");
      lines.add(
          signature < 0 ? line : SealSignature.sign(line.substring(0, signature) + "}", signer));
    }
    return lines;
  }

  static String hash(List<String> lines) {
    return Sha256.hex(lines.get(lines.size() - 1));
  }

  List<String> entries() throws IOException {
    List<String> lines = new ArrayList<>();
    try (Engine engine = engine()) {
      engine.journal().ledger().readLines(0, lines::add);
    }
    return lines;
  }

  void enter(LedgerEntry... entries) throws IOException {
    try (Engine engine = engine()) {
      engine.journal().ledger().append(List.of(entries));
    }
  }

  void dropEntriesOf(String run) throws IOException, SQLException {
    if (url != null) {
      sql("DELETE FROM deliberate_ledger WHERE strpos(entry, ?) > 0", run);
    } else {
      Files.write(
          data.resolve("ledger/entries.jsonl"),
          entries().stream().filter(line -> !line.contains(run)).toList());
    }
  }

  void dropCheckpoints() throws IOException, SQLException {
    if (url != null) {
      sql("DELETE FROM deliberate_documents WHERE folder = 'ledger'");
    } else {
      try (Stream<Path> files = Files.walk(data.resolve("ledger/state"))) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private void sql(String command, Object... values) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        PreparedStatement statement = connection.prepareStatement(command)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      statement.execute();
    }
  }
}
