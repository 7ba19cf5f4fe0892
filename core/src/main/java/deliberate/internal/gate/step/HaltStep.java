package deliberate.internal.gate.step;

import deliberate.api.Principal;
import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.call.Call;
import deliberate.internal.halt.HaltSwitch;
import deliberate.internal.halt.NarrowHalt;
import deliberate.internal.policy.Judgement;
import deliberate.internal.run.CallScope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses the calls that a halt covers, in any mode. */
public record HaltStep(HaltSwitch haltSwitch) implements Step {
  private static final String RULE = "halt";

  @Override
  public @Nullable Refusal before(GatedCall call) {
    HaltSwitch.Halt halt = haltSwitch.current();
    if (halt != null) {
      return refuse(call, "all tool calls", halt);
    }
    NarrowHalt narrow = narrowHaltOf(haltSwitch, call.call(), call.scope());
    return narrow == null ? null : refuse(call, narrow.scope().calls(), narrow.halt());
  }

  /** The first halt of some calls only that covers this one. */
  public static @Nullable NarrowHalt narrowHaltOf(HaltSwitch view, Call call, CallScope scope) {
    List<NarrowHalt> halts = view.narrow();
    for (int i = 0; i < halts.size(); i++) {
      Principal user = scope.principal();
      if (halts
          .get(i)
          .scope()
          .covers(call.tool(), call.serverName(), user == null ? null : user.id())) {
        return halts.get(i);
      }
    }
    return null;
  }

  private static Refusal refuse(GatedCall call, String calls, HaltSwitch.Halt halt) {
    call.judged(Judgement.of(new Verdict.Deny(RULE, "halted by " + halt.by())), true);
    return Refusals.denied(call.tool(), ApprovalMessages.toModel(call.tool(), calls, halt), RULE);
  }
}
