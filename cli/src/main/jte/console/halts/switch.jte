@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.HaltPage.View view
<%-- The button that halts never moves and never does anything else. Resuming has its own page. --%>
<h1>Halt switch</h1>
<p class="note">It acts on every application that uses the store <code>${view.store()}</code></p>
<div id="halts" class="halts" data-live>
  <section id="switch" class="card">
    @if(view.halted())
      <p class="callout current stopped"><b>Calls are halted.</b></p>
    @elseif(view.on().isEmpty())
      <p class="callout current fine"><b>Calls are running.</b></p>
    @else
      <p class="callout current held"><b>Some calls are halted.</b></p>
    @endif
    <p>
      Halting refuses every new tool call, and voids the open approvals. Calls that have started
      will finish.
    </p>
    @if(exchange.isApprover())
      <form id="halt-all" method="post" action="/halt" class="stack consequential" data-in-place>
        @template.console.csrf(exchange)
        <input type="hidden" name="back" value="/halt#switch">
        <label>Reason, for the record
          <input name="reason" value="${exchange.unsent("switch").field("reason")}" maxlength="2000" autocomplete="off">
        </label>
        <button class="danger" disabled="${view.halted()}">Halt every call</button>
      </form>
    @else
      @template.console.noForm(exchange, "halt or resume calls")
    @endif
  </section>
  <section id="on" class="card">
    <h2>Halts that are on</h2>
    @for(var shown : view.on())
      <div id="halt-${shown.mark()}" class="halt ${shown.scope().isAll() ? "stopped" : "held"}">
        <p><b>${shown.scope().calls()}</b></p>
        <p>@template.console.haltedBy(shown.halt())</p>
        @if(exchange.isApprover())
          <a href="${shown.resumePath()}">Resume ${shown.scope().calls()}…</a>
        @endif
      </div>
    @else
      <p class="note current">None.</p>
    @endfor
  </section>
  @if(exchange.isApprover())
    !{var unsent = exchange.unsent("some");}
    <section id="some" class="card">
      <h2>Halt only some</h2>
      <p>Fill in one or more. A call is refused if it fits all that you give.</p>
      <form id="halt-some" method="post" action="/halt" class="stack consequential" data-in-place>
        @template.console.csrf(exchange)
        <input type="hidden" name="back" value="/halt#some">
        <div class="scope">
          <label>Service<input name="service" value="${unsent.field("service")}" maxlength="200" autocomplete="off"></label>
          <label>Tool<input name="tool" value="${unsent.field("tool")}" maxlength="200" autocomplete="off"></label>
          <label>User's id<input name="principal" value="${unsent.field("principal")}" maxlength="200" autocomplete="off"></label>
        </div>
        <label>Why<input name="reason" value="${unsent.field("reason")}" maxlength="2000" autocomplete="off"></label>
        <button class="danger">Halt these calls</button>
      </form>
    </section>
  @endif
</div>
