@import deliberate.internal.console.decisions.FlowDrawing
@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.decisions.LabPage.View view
!{var form = view.form();}
<div class="crumbs"><h1>Decision lab</h1><a href="/decisions">All decisions</a></div>
<p class="note">
  See what a decision would make of a state, and what the gate would then say. Nothing is run, held or
  stored, and no model is asked.
</p>
@if(view.complaint() != null)
  <p id="result" class="callout stopped" role="alert">${view.complaint()}</p>
@endif
<div class="pair">
  <form class="card stack lab" method="post" action="/decisions/lab#result">
    @template.console.csrf(exchange)
    <input type="hidden" name="shown" value="${form.name()}">
    <input type="submit" hidden>
    <div class="answer">
      @template.console.decisions.select("Definition", "name", form.names(), form.name())
      <button name="do" value="example" formaction="/decisions/lab">Load its example</button>
    </div>
    <label>State, as JSON
      <%-- A browser drops the first line end. --%>
      <textarea name="state" rows="8" spellcheck="false" autocapitalize="off">${"\n" + form.state()}</textarea>
    </label>
    <div class="answer">
      @template.console.decisions.select("Risk, in place of the definition's", "risk", form.risks(), exchange.field("risk"))
      @template.console.decisions.select("Strategy", "strategy", form.strategies(), exchange.field("strategy"))
    </div>
    <label>Choices, if there is no definition
      <input name="choices" value="${form.choices()}" placeholder="retry, escalate">
    </label>
    <div class="answer">
      <button class="primary" name="do" value="run">Run</button>
      <button name="do" value="compare">Compare</button>
      <button name="do" value="flow">Flow</button>
    </div>
  </form>
  @if(form.definition() != null)
    @template.console.decisions.definition(form.definition())
  @else
    <section class="card">
      <h2>No definition</h2>
      <p class="note">
        A definition, under <code>decisions:</code> in the console's config, says what evidence speaks for
        each choice. Without one, the judge has nothing to go by, and a person is asked.
      </p>
    </section>
  @endif
</div>
@if(view.trial() != null || view.comparison() != null || view.flow() != null)
  <div id="result">
    @if(view.trial() != null)
      @template.console.decisions.trial(view.trial())
    @elseif(view.comparison() != null)
      @template.console.decisions.comparison(view.comparison())
    @else
      @template.console.decisions.flow(new FlowDrawing(view.flow(), false))
    @endif
  </div>
@endif
