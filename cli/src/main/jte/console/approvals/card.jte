@import deliberate.api.Approval
@import deliberate.internal.approval.ApprovalMessages
@import deliberate.internal.redaction.Redaction
@import deliberate.internal.replay.RecordDescription
@import deliberate.internal.text.ReadableNumbers
@import deliberate.internal.text.VisibleText
@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.ApprovalCard card
<%-- The arguments are never cut, folded or scrolled, and the buttons come last. --%>
!{var approval = card.approval();}
!{var request = approval.request();}
!{var arguments = RecordDescription.arguments(request.arguments());}
<article id="${approval.id()}" class="card approval ${card.tone()}">
  <header>
    <h2><code>${VisibleText.line(request.tool())}</code></h2>
    <span class="badge">${card.state()}</span>
  </header>
  <p class="because">${request.hold().reason()}</p>
  @if(approval.repeat())
    <p class="callout stopped"><b>This is a repeat.</b> The same call was approved and run before.</p>
  @endif
  <div class="paths">
    <div class="chosen">
      <h3>What will run</h3>
      <dl class="arguments">
        @for(var argument : arguments)
          <dt>${VisibleText.line(argument.label())}</dt><dd>${argument.text()}</dd>
        @endfor
      </dl>
      @if(arguments.isEmpty())
        <p class="meta">It has no arguments.</p>
      @endif
      @if(card.hidesSecret())
        <p class="callout held">${Redaction.MARK} hides a secret. The tool will get the real value.</p>
      @endif
    </div>
    <div>
      <h3>The agent's reasons, self-reported</h3>
      @if(request.reasoning().isBlank())
        <p class="meta">It gave none.</p>
      @else
        <blockquote>${request.reasoning()}</blockquote>
      @endif
      @for(var alternative : request.alternatives())
        <p><span class="meta">Ruled out</span> <code>${alternative.action()}</code><br>${alternative.rejectedReason()}</p>
      @endfor
      @if(request.confidence() != null)
        <p class="meta">Confidence ${ReadableNumbers.fraction(request.confidence())}</p>
      @endif
    </div>
  </div>
  <dl class="facts">
    @for(var fact : card.facts())
      <dt>${fact.label()}</dt><dd>${fact.text()}</dd>
    @endfor
  </dl>
  <p class="meta">
    Held ${ReadableNumbers.time(approval.created())} UTC
    · expires ${ReadableNumbers.time(approval.expires())} UTC
    · <a href="${card.runPath()}">Its run</a>
    · <a href="${card.path()}">${approval.id()}</a>
  </p>
  <div class="actions">
    @if(approval.state() != Approval.State.PENDING)
      <p class="note">${ApprovalMessages.standing(approval)}.</p>
    @elseif(card.mayAnswer())
      @template.console.approvals.answerForm(exchange, card)
    @elseif(exchange.isApprover())
      <p class="note">Only its assignee can answer.</p>
      @if(!card.assigneeIsListed())
        <p class="note">If that is a team, list it under <code>console.oidc.groups</code>: no group answers for it yet.</p>
      @endif
    @else
      @template.console.noForm(exchange, "answer")
    @endif
  </div>
</article>
