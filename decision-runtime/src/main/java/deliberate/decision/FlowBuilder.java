package deliberate.decision;

import static deliberate.internal.decision.Keywords.keyword;

import deliberate.decision.DecisionResult.Status;
import deliberate.decision.Flow.Edge;
import deliberate.decision.Flow.Node;
import deliberate.decision.FlowGraph.FlowEdge;
import deliberate.decision.FlowGraph.FlowNode;
import deliberate.internal.decision.Keywords;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Draws a plan, or the way that a result went. */
final class FlowBuilder {
  private FlowBuilder() {}

  static Flow possible(DecisionPlan plan) {
    List<String> stages = new ArrayList<>(plan.byRules() ? List.of("rules") : List.of());
    stages.addAll(plan.stages());
    return draw(plan.strategy(), plan.risk(), stages, plan.capabilities(), Set.of());
  }

  static Flow taken(DecisionResult<String> result) {
    List<String> stages = result.trace().stream().map(DecisionResult.Step::stage).toList();
    DecisionResult.Execution execution = result.execution();
    Status byPolicy = DecisionPolicy.status(result.policy().outcome());
    Set<String> taken = new HashSet<>(stages);
    taken.addAll(List.of("router", "policy"));
    DecisionResult.Review last = result.hitl();
    boolean allowed = byPolicy == Status.COMPLETED;
    boolean waits = result.status() == Status.WAITING_FOR_HUMAN;
    if (byPolicy == Status.WAITING_FOR_HUMAN) {
      taken.add("review");
    }
    if (allowed ? last != null || waits : last != null && last.earlier() != null) {
      taken.add("held");
    }
    boolean approved = last != null && List.of("approved", "overridden").contains(last.state());
    String capability = execution.requested() ? execution.capability() : null;
    if (capability != null && (allowed || approved || taken.contains("held"))) {
      taken.add("gate");
    }
    if (execution.invoked()) {
      taken.add("capability1");
    }
    if (execution.invoked() && !"success".equals(execution.outcome())) {
      taken.add("failure".equals(execution.outcome()) ? "failed" : "unknown");
    } else if (!waits) {
      taken.add(Keywords.word(result.status()));
    }
    return draw(
        result.strategy(),
        result.risk(),
        stages,
        capability == null ? Map.of() : Map.of(result.decision(), capability),
        taken);
  }

  private static Flow draw(
      Strategy strategy,
      Risk risk,
      List<String> stages,
      Map<String, String> capabilities,
      Set<String> taken) {
    Map<String, String> labels = new LinkedHashMap<>();
    List<Edge> edges = new ArrayList<>();
    labels.put("router", "router (" + keyword(risk) + " risk, " + keyword(strategy) + ")");
    String last = "router";
    for (String stage : stages) {
      labels.put(stage, stage);
      edges.add(new FlowEdge(last, stage, last.equals("rules") ? "no match" : null));
      last = stage;
    }
    edges.add(new FlowEdge(last, "policy", null));
    if (stages.contains("rules") && !last.equals("rules")) {
      edges.add(new FlowEdge("rules", "policy", "match"));
    }
    labels.put("policy", "policy");
    labels.put("review", "a person");
    String onward = capabilities.isEmpty() ? "completed" : "gate";
    if (strategy != Strategy.HUMAN_REQUIRED
        || (!taken.contains("review") && taken.contains(onward))) {
      edges.add(new FlowEdge("policy", onward, "allow"));
    }
    edges.add(new FlowEdge("policy", "review", "review, escalate"));
    edges.add(new FlowEdge("policy", "decision_finalized", "critique, fallback"));
    edges.add(new FlowEdge("policy", "denied", "deny"));
    edges.add(new FlowEdge("review", onward, "approve, override"));
    edges.add(new FlowEdge("review", "denied", "reject"));
    if (!capabilities.isEmpty()) {
      labels.put("gate", "gate");
      edges.add(new FlowEdge("gate", "denied", "refuse"));
      edges.add(new FlowEdge("gate", "completed", "nothing to run"));
    }
    if (taken.contains("held")) {
      labels.put("held", "held for a person");
      edges.add(new FlowEdge("gate", "held", "hold"));
      edges.add(new FlowEdge("held", "capability1", "approve"));
      edges.add(new FlowEdge("held", "denied", "reject"));
    }
    int count = 0;
    for (Map.Entry<String, String> entry : capabilities.entrySet()) {
      count++;
      labels.put("capability" + count, entry.getValue());
      edges.add(new FlowEdge("gate", "capability" + count, entry.getKey()));
      edges.add(new FlowEdge("capability" + count, "completed", null));
    }
    for (String end : List.of("failed", "unknown")) {
      if (taken.contains(end)) {
        labels.put(end, end);
        edges.add(new FlowEdge("capability1", end, null));
      }
    }
    labels.put("completed", "completed");
    labels.put("decision_finalized", "finalized");
    labels.put("denied", "denied");
    List<Node> nodes = new ArrayList<>();
    labels.forEach((id, label) -> nodes.add(new FlowNode(id, label, taken.contains(id))));
    return new FlowGraph(strategy, risk, List.copyOf(nodes), List.copyOf(edges));
  }
}
