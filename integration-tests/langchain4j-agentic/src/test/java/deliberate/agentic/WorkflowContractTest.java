package deliberate.agentic;

import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jvm;
import host.agentic.WorkflowHost;
import java.util.List;

class WorkflowContractTest extends FrameworkContract {
  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.run(WorkflowHost.class, args);
  }

  @Override
  protected List<String> variants() {
    return List.of("sequence", "parallel", "async", "conditional", "declarative");
  }
}
