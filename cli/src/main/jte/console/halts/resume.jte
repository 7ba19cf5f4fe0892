@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.HaltPage.Shown view
<section id="resume" class="card narrow">
  <h1>Resume ${view.scope().calls()}?</h1>
  <p class="callout ${view.scope().isAll() ? "stopped" : "held"}">@template.console.haltedBy(view.halt())</p>
  <p>
    This ends that halt and no other, and puts its calls before the policy again. Approvals that it
    voided stay void.
  </p>
  @if(exchange.isApprover())
    <form method="post" action="/unhalt" class="stack consequential">
      @template.console.csrf(exchange)
      <input type="hidden" name="back" value="${view.resumePath()}#resume">
      <input type="hidden" name="seen" value="${view.mark()}">
      <label>Reason, for the record
        <input name="reason" value="${exchange.unsent("resume").field("reason")}" maxlength="2000" autocomplete="off">
      </label>
      @for(var part : view.scope().json().entrySet())
        <input type="hidden" name="${part.getKey()}" value="${part.getValue().toString()}">
      @endfor
      <button class="primary">Resume ${view.scope().calls()}</button>
    </form>
  @else
    @template.console.noForm(exchange, "resume calls")
  @endif
  <p><a href="/halt">Keep the halt</a></p>
</section>
