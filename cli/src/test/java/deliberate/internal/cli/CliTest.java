package deliberate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CliTest {
  @Test
  void sharedOptionsStandBeforeOrAfterTheCommand() {
    assertThat(CliRun.of("--json", "--dir", "x", "version").out()).startsWith("{\"version\":");
    assertThat(CliRun.of("version", "--json").out()).startsWith("{\"version\":");
    assertThat(CliRun.of("--version").out()).startsWith("deliberate ");
  }

  @Test
  void everyCommandHasHelp() {
    for (Commands.Entry entry : Commands.ALL) {
      CliRun help = CliRun.of("help", entry.name());
      assertThat(help.exit()).as(help.err()).isZero();
      assertThat(help.out()).contains("deliberate " + entry.name(), "--config");
    }
  }

  @Test
  void badUsageExitsWithTwoAndEchoesNoEscape() {
    assertThat(CliRun.of().exit()).isEqualTo(2);
    for (CliRun run : new CliRun[] {CliRun.of("\033[2J"), CliRun.of("version", "--\033[2J")}) {
      assertThat(run.exit()).isEqualTo(2);
      assertThat(run.err()).contains("\\u001b[2J").doesNotContain("\033", "\tat ");
    }
  }
}
