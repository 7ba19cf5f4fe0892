@import deliberate.internal.html.Templates
@import deliberate.internal.text.ReadableNumbers
@param deliberate.internal.console.decisions.DecisionStory story
!{var result = story.result();}
!{var made = result.provenance();}
<dl class="facts">
  <dt>Made</dt>
  <dd>${ReadableNumbers.time(made.at())} UTC${made.cached() ? ", from an earlier judgement in the cache" : ""}</dd>
  <dt>Definition</dt>
  @if(made.name() == null)
    <dd>None: the request brought its own choices</dd>
  @else
    !{var tenant = made.tenant() == null ? "" : "&tenant=" + Templates.segment(made.tenant());}
    <dd><a href="/decisions?definition=${Templates.segment(made.name()) + tenant}">${made.name()}</a>${made.version() == null ? "" : ", version " + made.version()}</dd>
  @endif
  <dt>Run</dt>
  @if(made.runId() == null)
    <dd>Not stored by the release that made this decision. <a href="/?q=${result.id()}">Search the runs for it</a></dd>
  @else
    <dd><a href="/replay/${Templates.segment(made.runId())}#${result.id()}">${made.runId()}</a></dd>
  @endif
  @if(story.answers().isEmpty())
    <dt>Approval</dt><dd>No person was asked</dd>
  @endif
  @for(var answer : story.answers())
    <dt>Approval</dt>
    <dd><a href="/approvals/${Templates.segment(answer.approvalId())}">${answer.atGate() ? "The call to " + result.execution().capability() : "The review of the choice"}</a> (${answer.state().word()})</dd>
  @endfor
  @if(made.agent() != null)
    <dt>Agent</dt><dd>${made.agent()}</dd>
  @endif
  @if(made.tenant() != null)
    <dt>Tenant</dt><dd>${made.tenant()}</dd>
  @endif
  @if(result.execution().receiptId() != null)
    <dt>Receipt</dt><dd>${result.execution().receiptId()}</dd>
  @endif
  <dt>Id</dt><dd>${result.id()}</dd>
</dl>
