@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.ApprovalCard card
!{var choices = card.approval().request().choices();}
<form method="post" action="${card.path()}/reject" class="answer">
  @template.console.csrf(exchange)
  @if(card.mayApprove() && !choices.isEmpty())
    <label>Choice
      <select name="choice">
        <option value="">As proposed</option>
        @for(var choice : choices)
          <option value="${choice}">${choice}</option>
        @endfor
      </select>
    </label>
  @endif
  <%-- A text area, so that Enter in it answers nothing. --%>
  <label>Reason (the model is told it if you reject)
    <textarea name="reason" rows="1" maxlength="2000"></textarea>
  </label>
  <button class="reject">Reject</button>
  @if(card.mayApprove())
    <button class="primary" formaction="${card.path()}/approve">Approve</button>
  @endif
</form>
