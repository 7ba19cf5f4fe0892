@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.HaltPage.View view
<section id="switch" data-live class="card narrow">
  <h1>Halt switch</h1>
  @if(view.halted())
    <p class="callout stopped"><b>Calls are halted.</b></p>
    <p>Resuming puts calls before the policy again. Approvals that the halt voided stay void.</p>
  @else
    <p class="callout fine"><b>${view.narrow().isEmpty() ? "Calls are running." : "Calls are running, except those below."}</b></p>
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
<section id="some" data-live class="card narrow">
  <h2>Halts of some calls</h2>
  @for(var narrow : view.narrow())
    <p class="callout held">
      <b>Halted: ${narrow.scope().calls()}.</b> By ${narrow.halt().by()} at
      ${deliberate.internal.text.ReadableNumbers.time(narrow.halt().at())}
      UTC${narrow.halt().reason() == null ? "" : ": " + narrow.halt().reason()}
    </p>
    @if(exchange.isApprover())
      <form method="post" action="/unhalt">
        @template.console.csrf(exchange)
        @for(var part : narrow.scope().json().entrySet())
          <input type="hidden" name="${part.getKey()}" value="${part.getValue().toString()}">
        @endfor
        <button>Resume ${narrow.scope().calls()}</button>
      </form>
    @endif
  @else
    <p class="meta">None is on.</p>
  @endfor
</section>
@if(exchange.isApprover())
  <section class="card narrow">
    <h2>Halt only some</h2>
    <p>Fill in one or more. A call is refused if it fits all that you give.</p>
    <form method="post" action="/halt" class="stack">
      @template.console.csrf(exchange)
      <label>Service<input name="service" maxlength="200" autocomplete="off"></label>
      <label>Tool<input name="tool" maxlength="200" autocomplete="off"></label>
      <label>User's id<input name="principal" maxlength="200" autocomplete="off"></label>
      <label>Why<input name="reason" maxlength="2000" autocomplete="off"></label>
      <button class="danger">Halt these calls</button>
    </form>
  </section>
@endif
