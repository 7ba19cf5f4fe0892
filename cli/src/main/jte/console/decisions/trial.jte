@import deliberate.internal.console.decisions.DecisionStory
@import deliberate.internal.console.decisions.FlowDrawing
@import java.util.List
@param deliberate.decision.Lab.Trial trial
!{var story = new DecisionStory(trial.result(), List.of());}
!{var execution = trial.result().execution();}
!{var call = execution.capability() == null ? "In a real decision, " : "As for " + execution.capability() + ", ";}
!{List<String> events = execution.detail() == null ? List.of() : List.of(call + execution.detail());}
<section id="outcome" class="card outcome ${story.badge().tone()}">
  @template.console.decisions.outcome(story, events)
</section>
@template.console.decisions.reasons(trial.result(), new FlowDrawing(trial.flow(), false))
