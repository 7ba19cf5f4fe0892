package example.decisions;

import deliberate.decision.DecisionRequest;
import deliberate.decision.Decisions;
import deliberate.decision.Lab;
import java.util.List;

/** Tries a decision out. Nothing runs, even though the request asks for it. */
public final class LabBench {
  private LabBench() {}

  public static void main(String[] args) {
    Lab lab = Decisions.create().lab();
    DecisionRequest<String> request =
        DecisionRequest.named("incident-remediation").state(Incident.BAD_DEPLOYMENT).execute(true);
    lab.run(request)
        .result()
        .trace()
        .forEach(step -> System.out.println(step.stage() + ": " + step.note()));
    System.out.println(
        "native and mock agree: " + lab.compare(request, List.of("native", "mock")).agree());
  }
}
