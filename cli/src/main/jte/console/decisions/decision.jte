@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.decisions.DecisionPages.DecisionView view
!{var result = view.trial().result();}
<h1>${result.provenance().objective()}</h1>
@if(view.isWaiting())
  <p class="callout held">
    It is answered under <a href="/approvals">Approvals</a>, and goes on when its application resumes it.
  </p>
@endif
@template.console.decisions.trial(view.trial())
<section class="card">
  <h2>What was the right choice?</h2>
  @if(exchange.isApprover())
    <form method="post" action="/decisions/${result.id()}/evaluate" class="answer">
      @template.console.csrf(exchange)
      <input type="hidden" name="tenant" value="${exchange.field("tenant")}">
      @template.console.decisions.select("With hindsight", "expected", view.choices(), result.expected())
      <button>Save for calibration</button>
    </form>
  @else
    @template.console.noForm(exchange, "evaluate a decision")
  @endif
</section>
@if(!view.similar().isEmpty())
  @template.console.decisions.results(exchange, "With the same evidence", view.similar())
@endif
