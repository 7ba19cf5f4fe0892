@import deliberate.api.Approval
@import deliberate.internal.html.Templates
@import deliberate.internal.redaction.Redaction
@import deliberate.internal.replay.RecordDescription
@import deliberate.internal.text.ReadableNumbers
@import deliberate.internal.text.VisibleText
@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.ApprovalCard card
<%-- The arguments are never cut, folded or scrolled, and the buttons come last. --%>
!{var approval = card.approval();}
!{var request = approval.request();}
!{var review = card.review();}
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
      <h3>${review == null ? "The call" : "The decision"}</h3>
      <dl class="arguments">
        @for(var argument : arguments)
          <dt>${VisibleText.line(argument.label())}</dt><dd>${argument.text()}</dd>
        @endfor
      </dl>
      @if(arguments.isEmpty())
        <p class="meta">It has no arguments.</p>
      @endif
      @if(card.hidesSecret())
        <p class="callout held">${Redaction.MARK} hides a secret. The tool gets the real value.</p>
      @endif
    </div>
    <div>
      <h3>${review == null ? "The agent's" : "The judge's"} reasons, self-reported</h3>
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
  <p class="meta trail">
    <span>Held ${ReadableNumbers.time(approval.created())} UTC</span>
    <span>Expiry ${ReadableNumbers.time(approval.expires())} UTC</span>
    <a href="${card.runPath()}">The hold's run</a>
    @if(card.conversationPath() != null)
      <a href="${card.conversationPath()}">The conversation</a>
    @endif
    @if(review != null)
      <a href="/decisions/${Templates.segment(review.decisionId())}">The decision</a>
    @endif
    <a href="${card.path()}">${approval.id()}</a>
  </p>
  <div class="actions">
    @if(card.assigneeWarning() != null)
      <p class="callout held assignee-warning">${card.assigneeWarning()}</p>
    @endif
    @if(approval.state() != Approval.State.PENDING)
      @template.console.approvals.ending(card)
    @elseif(card.mayAnswer())
      @if(!card.mayApprove())
        <p class="note own-call">This call was made for you, so someone else must approve it. You can reject it.</p>
      @endif
      @template.console.approvals.answerForm(exchange, card)
    @elseif(exchange.isApprover())
      <p class="note">Only its assignee can answer.</p>
    @else
      @template.console.noForm(exchange, "answer")
    @endif
  </div>
</article>
