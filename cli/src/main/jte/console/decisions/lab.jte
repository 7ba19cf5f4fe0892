@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.decisions.LabPage.View view
<h1>Decision lab</h1>
<p class="note">Nothing here is run, held or stored, and no model is asked.</p>
<form class="card stack" action="/decisions/lab">
  <div class="answer">
    @template.console.decisions.select("Definition", "name", view.definitions(), view.definition(exchange))
    <label>Choices, if there is no definition
      <input name="choices" value="${exchange.field("choices")}" placeholder="retry, escalate">
    </label>
    @template.console.decisions.select("Risk, in place of the definition's", "risk", view.risks(), exchange.field("risk"))
    @template.console.decisions.select("Strategy", "strategy", view.strategies(), exchange.field("strategy"))
  </div>
  <label>State, as JSON
    <textarea name="state" rows="6" spellcheck="false">${exchange.field("state")}</textarea>
  </label>
  <div class="answer">
    <button class="primary" name="do" value="run">Run</button>
    <button name="do" value="compare">Compare</button>
    <button name="do" value="flow">Flow</button>
  </div>
</form>
@if(view.trial() != null)
  @template.console.decisions.trial(view.trial())
@elseif(view.comparison() != null)
  @template.console.decisions.comparison(view.comparison())
@elseif(view.flow() != null)
  @template.console.decisions.flow(view.flow())
@elseif(view.complaint() != null)
  <p class="callout stopped" role="alert">${view.complaint()}</p>
@endif
