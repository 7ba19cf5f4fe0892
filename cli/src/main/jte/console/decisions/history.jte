@import deliberate.internal.text.ReadableNumbers
@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.decisions.DecisionPages.HistoryView view
<div class="crumbs"><h1>Decisions</h1><a href="/decisions/lab">Try one in the lab</a></div>
<form class="filters search" action="/decisions">
  <input name="tenant" value="${exchange.field("tenant")}" aria-label="Tenant"
         placeholder="A tenant; empty for the decisions that have none">
  <button>Show</button>
</form>
@if(view.newest().isEmpty())
  <section class="card empty">
    <h2>No decisions here</h2>
    <p>Those that an application or <code>deliberate decision run</code> makes will be listed.</p>
  </section>
@else
  <div class="pair">
    <section class="card">
      <h2>${ReadableNumbers.count(view.total(), "decision")}</h2>
      <table>
        <tr><th>Day (UTC)</th><th>Made</th><th>Confidence</th><th>Reviews</th><th>Overrides</th></tr>
        @for(var day : view.days())
          <tr>
            <td>${day.date().toString()}</td>
            <td>${day.total()}</td>
            <td>${ReadableNumbers.fraction(day.meanConfidence())}</td>
            <td>${day.reviews()}</td>
            <td>${day.overrides()}</td>
          </tr>
        @endfor
      </table>
    </section>
    @template.console.decisions.calibration(view.calibration())
  </div>
  @template.console.decisions.results(exchange, view.heading(), view.newest())
@endif
