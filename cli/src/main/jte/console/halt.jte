@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.HaltPage.View view
<section id="switch" data-live class="card narrow">
  <h1>Halt switch</h1>
  @if(view.halted())
    <p class="callout stopped"><b>Calls are halted.</b></p>
    <p>Resuming puts calls before the policy again. Approvals that the halt voided stay void.</p>
  @else
    <p class="callout fine"><b>Calls are running.</b></p>
    <p>
      Halting refuses every new tool call of every application on this store, and voids the open
      approvals. Calls that have started will finish.
    </p>
  @endif
  <p class="meta">Store: <code>${view.store()}</code></p>
  @if(exchange.isApprover())
    <form method="post" action="${view.halted() ? "/unhalt" : "/halt"}" class="stack">
      @template.console.csrf(exchange)
      <label>Reason, for the record<input name="reason" maxlength="2000" autocomplete="off"></label>
      @if(view.halted())
        <button class="primary">Resume calls</button>
      @else
        <button class="danger">Halt every call</button>
      @endif
    </form>
  @else
    @template.console.noForm(exchange, view.halted() ? "resume calls" : "halt calls")
  @endif
</section>
