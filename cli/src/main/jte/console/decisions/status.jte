@param deliberate.decision.DecisionResult<String> result
!{var badge = deliberate.internal.console.decisions.StatusBadge.of(result);}
<span class="badge ${badge.tone()}">${badge.word()}</span>
