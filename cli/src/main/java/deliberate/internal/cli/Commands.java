package deliberate.internal.cli;

import deliberate.internal.cli.approvals.ApprovalsCommand;
import deliberate.internal.cli.approvals.FleetCommand;
import deliberate.internal.cli.approvals.HaltSwitchCommand;
import deliberate.internal.cli.approvals.ToolsCommand;
import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.console.ServeCommand;
import deliberate.internal.cli.console.TokenCommand;
import deliberate.internal.cli.decision.DecisionCommand;
import deliberate.internal.cli.policy.PolicyCommand;
import deliberate.internal.cli.proxy.McpCommand;
import deliberate.internal.cli.proxy.ProxyCommand;
import deliberate.internal.cli.runs.AuditCommand;
import deliberate.internal.cli.runs.CheckpointCommand;
import deliberate.internal.cli.runs.DoctorCommand;
import deliberate.internal.cli.runs.EraseCommand;
import deliberate.internal.cli.runs.ExportCommand;
import deliberate.internal.cli.runs.KeygenCommand;
import deliberate.internal.cli.runs.PruneCommand;
import deliberate.internal.cli.runs.RecoverCommand;
import deliberate.internal.cli.runs.ReplayCommand;
import deliberate.internal.cli.runs.RunsCommand;
import deliberate.internal.cli.runs.SignCommand;
import deliberate.internal.cli.runs.ValidateCommand;
import deliberate.internal.cli.runs.VerifyCommand;
import deliberate.internal.cli.store.StoreCommand;
import java.util.List;

/**
 * Every command, in the order that help lists them. A command is a {@link BaseCommand} with
 * picocli's options; only the one that was asked for is built.
 */
final class Commands {
  record Entry(String name, Class<?> type, String summary) {}

  static final List<Entry> ALL =
      List.of(
          new Entry("runs", RunsCommand.class, "List runs, and what was stopped in each"),
          new Entry("replay", ReplayCommand.class, "Show a run fork by fork, or as a page"),
          new Entry("validate", ValidateCommand.class, "Check runs' schema, chain and seal"),
          new Entry("audit", AuditCommand.class, "Find runs that are missing, changed or unlisted"),
          new Entry("checkpoint", CheckpointCommand.class, "Print the ledger's newest checkpoint"),
          new Entry("policy", PolicyCommand.class, "Check, test, draft or publish a policy"),
          new Entry("doctor", DoctorCommand.class, "Check recent runs' capture health, with fixes"),
          new Entry("export", ExportCommand.class, "Write a pack of runs for an auditor"),
          new Entry("sign", SignCommand.class, "Sign a pack that was exported unsigned"),
          new Entry("verify", VerifyCommand.class, "Check a pack's files, chains and signature"),
          new Entry("keygen", KeygenCommand.class, "Make an Ed25519 key pair"),
          new Entry("recover", RecoverCommand.class, "Seal the runs of processes that died"),
          new Entry("prune", PruneCommand.class, "Remove sealed runs by age, user or conversation"),
          new Entry("erase", EraseCommand.class, "Replace one value in runs and the store"),
          new Entry(
              "approvals", ApprovalsCommand.class, "List, show, approve or reject held calls"),
          new Entry("halt", HaltSwitchCommand.Halt.class, "Refuse every call, or only some"),
          new Entry("unhalt", HaltSwitchCommand.Unhalt.class, "Let calls run again"),
          new Entry("fleet", FleetCommand.class, "List the processes, and what each enforces"),
          new Entry("store", StoreCommand.class, "Change the store's key, or finish its upgrade"),
          new Entry("mcp", McpCommand.class, "Put the gate in front of a stdio MCP server"),
          new Entry("proxy", ProxyCommand.class, "Put the gate in front of an HTTP endpoint"),
          new Entry("tools", ToolsCommand.class, "List pinned MCP tools, or accept a change"),
          new Entry("completion", CompletionCommand.class, "Print a shell completion script"),
          new Entry("serve", ServeCommand.class, "Start the console: runs, approvals and halt"),
          new Entry("token", TokenCommand.class, "Make a console user's token and its hash"),
          new Entry("decision", DecisionCommand.class, "Make, compare, draw or resume decisions"),
          new Entry("version", VersionCommand.class, "Print the version"));

  private Commands() {}
}
