package deliberate.internal.doctor;

import static deliberate.internal.doctor.HealthChecklist.ok;
import static deliberate.internal.doctor.HealthChecklist.some;
import static deliberate.internal.doctor.HealthChecklist.warn;
import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.check.NameCounts;
import deliberate.internal.check.RunCounts;
import deliberate.internal.coverage.CoverageReport;
import deliberate.internal.doctor.HealthChecklist.Item;
import deliberate.internal.doctor.HealthChecklist.Level;
import deliberate.internal.gate.AnnouncedCalls;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Says what is hooked, what was seen unguarded, and what to do.
 *
 * @param enforcing whether the config claims to guard, which makes a call that slipped by a failure
 */
public record CoverageChecklist(RunCounts runs, List<CoverageReport> reports, boolean enforcing) {
  public List<Item> items() {
    List<Item> items = new ArrayList<>(List.of(frameworks()));
    for (CoverageReport report : reports) {
      report
          .gaps()
          .forEach((gap, fix) -> items.add(warn("coverage", report.program() + ": " + gap, fix)));
    }
    List<String> unguarded =
        runs.of(RunCounts.Topic.UNGUARDED).asMap().entrySet().stream()
            .map(tool -> tool.getKey() + " (" + count(tool.getValue(), "call") + ")")
            .toList();
    Level level = enforcing ? Level.FAIL : Level.WARN;
    items.add(
        new Item("unguarded", level, "Tools that ran unguarded", AnnouncedCalls.HOW_TO_GUARD)
            .naming(unguarded, "No recorded call went round the gate"));
    return items;
  }

  private Item frameworks() {
    Set<String> hooked = new TreeSet<>(runs.of(RunCounts.Topic.FRAMEWORK).names());
    for (CoverageReport report : reports) {
      report.hooked().forEach((name, version) -> hooked.add(name + " " + version));
    }
    if (!hooked.isEmpty()) {
      return ok("frameworks", "Frameworks hooked: " + String.join(", ", hooked));
    }
    NameCounts sources = runs.of(RunCounts.Topic.SOURCE);
    String others = sources.total() == 0 ? "" : "; calls came through " + some(sources.names());
    if (reports.isEmpty()) {
      String fix = "if the application uses one, see docs/frameworks.md for what the agent hooks";
      return warn("frameworks", "No seal names a hooked framework" + others, fix);
    }
    String programs = some(reports.stream().map(CoverageReport::program).toList());
    return warn(
        "frameworks",
        "The agent ran in "
            + programs
            + ", and no tool call came through a framework that it hooks"
            + others,
        "if a model did call tools, list them under methods:, or call them through run.call");
  }
}
