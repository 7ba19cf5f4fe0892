package deliberate.internal.console.decisions;

import deliberate.internal.definition.Definition;
import deliberate.internal.policy.Policy;
import deliberate.internal.policy.RuleSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** A definition in words, with the gate's rules for its capabilities. */
public record LabDefinition(Definition definition, Policy policy) {
  /** What speaks for or against a choice, and what it runs. */
  public String describe(String choice) {
    List<String> parts = new ArrayList<>();
    for (Definition.Weight one : definition.scoring().getOrDefault(choice, List.of())) {
      String when =
          switch (one.when()) {
            case PRESENT -> "has any value";
            case TRUTHY -> "holds";
            case GT0 -> "is above zero";
          };
      parts.add(
          (one.weight() < 0 ? "" : "+") + one.weight() + " if " + one.evidence() + " " + when);
    }
    if (parts.isEmpty()) {
      parts.add("no evidence counts for it");
    }
    Definition.Execution execution = definition.execution().get(choice);
    if (execution != null && execution.capability() != null) {
      parts.add("runs " + execution.capability());
    }
    if (execution != null && execution.hitl()) {
      parts.add("a person must confirm");
    }
    return String.join("; ", parts);
  }

  /** How a piece of evidence is made from the state. */
  public String describe(Definition.Projection one) {
    String bounds =
        one.bounds().entrySet().stream()
            .map(
                bound ->
                    switch (bound.getKey()) {
                          case GTE -> "at least ";
                          case GT -> "above ";
                          case LTE -> "at most ";
                          case LT -> "below ";
                        }
                        + bound.getValue().toPlainString())
            .collect(Collectors.joining(" and "));
    String how =
        switch (one.transform()) {
          case VALUE -> "the field " + one.from();
          case DELTA -> one.from() + " minus " + one.against();
          case RATIO -> one.from() + " divided by " + one.against();
          case BOOLEAN -> "whether " + one.from() + (bounds.isEmpty() ? " holds" : " is " + bounds);
        };
    return how + (definition.required().contains(one.key()) ? " (required)" : "");
  }

  public List<String> capabilities() {
    return definition.execution().values().stream()
        .map(Definition.Execution::capability)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  public List<RuleSummary> gateRules(String capability) {
    return policy.summariesFor(capability);
  }

  public static String action(RuleSummary rule) {
    String action =
        switch (rule.effect()) {
          case ALLOW -> "allows it";
          case REQUIRE_APPROVAL -> "holds it";
          case DENY -> "denies it";
        };
    return (rule.enforced() ? "" : "(only observed) ")
        + action
        + (rule.isLimit() ? " past a limit" : "");
  }
}
