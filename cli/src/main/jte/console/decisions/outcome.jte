@import deliberate.internal.decision.Keywords
@import deliberate.internal.text.VisibleText
@param deliberate.internal.console.decisions.DecisionStory story
@param java.util.List<String> events
!{var policy = story.result().policy();}
<header>
  <h2><code>${VisibleText.line(story.choice())}</code></h2>
  <span class="badge">${story.badge().word()}</span>
</header>
<ol class="events">
  <li>${story.result().confidenceDetail().components().isEmpty() ? "A rule" : "The judge"} chose <code>${VisibleText.line(story.judged())}</code></li>
  <li>The decision's policy said <b>${Keywords.keyword(policy.outcome())}</b>: ${VisibleText.line(policy.reason())}</li>
  @for(var event : events)
    <li>${VisibleText.line(event)}</li>
  @endfor
</ol>
