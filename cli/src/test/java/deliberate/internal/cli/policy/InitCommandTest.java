package deliberate.internal.cli.policy;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.cli.CliRun;
import deliberate.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitCommandTest {
  @TempDir Path folder;
  private final StringBuilder run = new StringBuilder();

  private void record(String tool, String arguments, String result, String otherFields) {
    run.append(
        """
        {"decision_id":"d","run_id":"run_1","timestamp":"2026-03-02T10:00:00Z","task":"t",\
        "reasoning":"","alternatives":[],"outcome_status":"success","outcome_summary":%s,%s\
        "chosen":{"action":"a","tool":"%s","arguments":%s}}
        """
            .formatted(Json.write(result), otherFields, tool, arguments));
  }

  /** Every draft must be a valid config. */
  private CliRun draft() throws IOException {
    Path config = Files.writeString(folder.resolve("deliberate.yaml"), "mode: observe");
    Files.writeString(
        Files.createDirectories(folder.resolve(".deliberate/runs")).resolve("run_1.jsonl"), run);
    CliRun draft = CliRun.of("policy", "init", "--config", config);
    CliRun check = CliRun.of("policy", "check", "--config", Files.writeString(config, draft.out()));
    assertThat(check.exit()).as(draft.out() + check.out() + check.err()).isZero();
    return draft;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fetchPage        | {} | | read, returns: untrusted, sends: true
          queryCustomers   | {} | | read, returns: private
          read_inbox       | {} | | read, returns: [private, untrusted]
          github_get_issue | {} | | read, returns: untrusted
          get_refund_state | {} | | read
          send_email       | {} | | write, irreversible: true, sends: true
          delete_email     | {} | | destructive, irreversible: true
          find_replace     | {} | | write
          check_in         | {} | | write
          flag_as_read     | {} | | write
          query            | {} | | write, returns: private
          query_stock      | {"q":"UPDATE stock SET n = 0 WHERE id = 1"} | | write
          fetch            | {"method":"post"} | | write, returns: untrusted, sends: true
          open             | {"url":"https://example.com"} | | write, returns: untrusted, sends: true
          weather          | {} | "readOnlyHint":true    | read
          pay              | {} | "readOnlyHint":true    | write, irreversible: true
          get_lock         | {} | "readOnlyHint":false   | write
          tidy             | {} | "destructiveHint":true | destructive, irreversible: true
          search           | {} | "openWorldHint":true   | read, returns: untrusted, sends: true
          """)
  void factsComeFromTheNameTheCallsAndTheHints(
      String tool, String arguments, String hints, String facts) throws IOException {
    String mcp = hints == null ? "" : "\"mcp\":{\"server\":\"s\",\"annotations\":{" + hints + "}},";
    record(tool, arguments, "ok", mcp);
    assertThat(draft().out()).contains("\"" + tool + "\": {kind: " + facts + "}");
  }

  @ParameterizedTest
  @CsvSource({
    "40 1200, 40",
    "1200, 0",
    "40 1200 1200, 40",
    "20 25 30 35.5 900 1200, 35.5",
    "10 20 30 40 50, 40",
    "9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9, 9"
  })
  void aThresholdIsSetAtWhatIsUsual(String amounts, String threshold) throws IOException {
    for (String amount : amounts.split(" ", -1)) {
      record("refund", "{\"amount\":" + amount + "}", "ok", "");
    }
    assertThat(draft().out()).contains("when: args.amount > " + threshold + "\n");
  }

  @Test
  void masksAreProposedForWhatResultsHeld() throws IOException {
    record("whois", "{}", "{\"card\":\"[REDACTED]\",\"mail\":\"ann@example.com\"}", "");
    record("bank", "{}", "DE89 3704 0044 0532 0130 00", "");
    record("charge", "{\"number\":\"[REDACTED]\"}", "Charged [REDACTED]", "");
    record("send_email", "{\"body\":\"[REDACTED]\"}", "ok", "");
    assertThat(draft().out())
        .contains(
            "\"whois\": {kind: write, returns: private}",
            "\n  - id: hide-card-ssn  # returned by whois\n",
            "mask: [card, ssn]\n    restore_for: [\"charge.number\"]\n",
            "\n    mask: [iban]",
            "\n  #   mask: [email]")
        .doesNotContain("[secret]", "ann@");
  }

  @Test
  void masksAreProposedForWhatWasAlreadyMasked() throws IOException {
    String iban = "[masked-iban-qhdcrvbkmtsgfn]";
    record("whois", "{}", "Pay " + iban + " or [masked-card]", "");
    record("pay", "{\"account\":\"" + iban + "\"}", "Paid " + iban, "");
    assertThat(draft().out())
        .contains(
            "hide-card-ssn  # returned by whois\n",
            "hide-iban  # returned by whois\n",
            "mask: [iban]\n    restore_for: [\"pay.account\"]\n");
  }

  @Test
  void privateDataUntrustedTextAndAWayOutArePointedOutOnlyTogether() throws IOException {
    record("queryCustomers", "{}", "ann@example.com", "");
    record("send_email", "{}", "ok", "");
    assertThat(draft().err()).isEmpty();
    record("fetchPage", "{}", "ok", "");
    CliRun draft = draft();
    String[] parts = {
      "private data (queryCustomers)",
      "untrusted text (fetchPage)",
      "way out (fetchPage, send_email)"
    };
    assertThat(draft.out()).contains(parts);
    assertThat(draft.err()).contains(parts);
  }
}
