@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.ApprovalCard card
!{var choices = card.approval().request().choices();}
!{var id = card.approval().id();}
!{var unsent = exchange.unsent(id);}
<form id="answer-${id}" method="post" action="${card.path()}/reject" class="answer consequential" data-in-place>
  @template.console.csrf(exchange)
  <input type="hidden" name="back" value="${exchange.source()}#${id}">
  @if(unsent.exists())
    <p class="callout held">
      You pressed ${unsent.action().equals("approve") ? "Approve" : "Reject"}, but that was not taken.
      What you typed is kept: answer again.
    </p>
  @endif
  @if(card.mayApprove() && !choices.isEmpty())
    <label>Choice
      <select name="choice">
        <option value="">${card.review() == null ? "None" : "As proposed"}</option>
        @for(var choice : choices)
          <option value="${choice}" selected="${choice.equals(unsent.field("choice"))}">${choice}</option>
        @endfor
      </select>
    </label>
  @endif
  <%-- A text area, so that Enter in it answers nothing. --%>
  <label>Reason (the model is told it if you reject)
    <textarea name="reason" rows="1" maxlength="2000">${unsent.field("reason")}</textarea>
  </label>
  <button class="reject">Reject</button>
  @if(card.mayApprove())
    <button class="primary" formaction="${card.path()}/approve">Approve</button>
  @endif
</form>
