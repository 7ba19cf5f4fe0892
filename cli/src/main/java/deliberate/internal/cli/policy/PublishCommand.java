package deliberate.internal.cli.policy;

import deliberate.internal.cli.runs.NamedRun;
import deliberate.internal.config.Config;
import deliberate.internal.livepolicy.PolicyVersion;
import deliberate.internal.policy.Policy;
import deliberate.internal.policy.RuleChanges;
import deliberate.internal.record.RunSource;
import deliberate.internal.text.JsonFields;
import deliberate.internal.yaml.ConfigException;
import deliberate.internal.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "publish",
    description = "Put a policy in the store, for processes with policy.source: store.")
final class PublishCommand extends PublishingCommand {
  private static final int MAX_RUNS = 1_000;
  private static final long MAX_BYTES = 64 << 20;
  private static final int MAX_LISTED = 20;

  @Parameters(paramLabel = "FILE", description = "A file of policy, tools and results.")
  Path file = Path.of("");

  @Option(
      names = "--shadow",
      description = "Evaluate it beside the policy in force, and enforce nothing.")
  boolean shadow;

  @Option(
      names = "--dry-run",
      description = "Check it and show what would change, but publish nothing.")
  boolean dryRun;

  private long listed;

  @Override
  public Integer call() {
    PolicyVersion.Scope scope = scope(shadow);
    String text = YamlReader.text(file);
    Config config = compiled(file.toString(), text);
    // A bad key is reported before any run is read.
    key();
    Policy policy = config.policy();
    Stream.of(policy.shadowedRules(), policy.impossibleConditions(), policy.hiddenDenials())
        .flatMap(List::stream)
        .forEach(terminal::warn);
    if (shadow && !policy.results().isEmpty()) {
      terminal.warn(
          "a shadow's results: are not evaluated; to try an entry, publish it with mode: observe");
    }
    compareWithCurrent(policy);
    replayRecentRuns(config);
    if (!dryRun) {
      publish(scope, text, config, 0, "");
    }
    return OK;
  }

  private void compareWithCurrent(Policy policy) {
    PolicyVersion current = HistoryCommand.choice(context, service).enforced();
    if (current == null) {
      return;
    }
    try {
      Policy before = compiled(current.title(), current.text()).policy();
      List<String> phrases = RuleChanges.between(before, policy).phrases();
      String rules = phrases.isEmpty() ? "the same rules" : String.join("; ", phrases);
      printUnlessJson("Against version " + current.number() + ": " + rules);
    } catch (ConfigException e) {
      terminal.warn("it was not compared with the version in force: " + e.getMessage());
    }
  }

  /** Trouble with the records must not keep a policy from being tightened. */
  private void replayRecentRuns(Config config) {
    var replay = new VerdictReplay(config, this::list);
    Set<String> others = servicesWithTheirOwn();
    try {
      RecordedCall.forEach(
          terminal,
          recentRuns(),
          call -> {
            String own = call.service();
            if (service == null ? own == null || !others.contains(own) : service.equals(own)) {
              replay.judge(call);
            }
          });
    } catch (IOException e) {
      terminal.warn("not all recent runs could be read: " + e);
    }
    if (listed > MAX_LISTED && !context.json()) {
      terminal.line("and " + (listed - MAX_LISTED) + " more; --json lists them all");
    }
    String whose = service == null ? "" : " with the label service: " + service;
    printUnlessJson(
        replay.calls() == 0 ? "No recent calls are recorded" + whose + "." : replay.summary());
    if (replay.calls() > 0) {
      replay.warn(terminal);
    }
  }

  private void list(JsonFields json, String line) {
    if (++listed <= MAX_LISTED || context.json()) {
      printResult(json, line);
    }
  }

  /** Oldest first. */
  private List<NamedRun> recentRuns() throws IOException {
    RunSource source = context.runs();
    List<RunSource.Stored> stored = source.list();
    List<NamedRun> recent = new ArrayList<>();
    long bytes = 0;
    for (int i = stored.size() - 1; i >= 0 && recent.size() < MAX_RUNS && bytes < MAX_BYTES; i--) {
      if (stored.get(i).name().endsWith(RunSource.SUFFIX)) {
        recent.add(0, new NamedRun(source, stored.get(i).name()));
        bytes += stored.get(i).size();
      }
    }
    return recent;
  }
}
