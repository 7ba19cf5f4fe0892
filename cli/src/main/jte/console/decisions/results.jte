@import deliberate.internal.console.decisions.DecisionPages
@import deliberate.internal.text.ReadableNumbers
@param deliberate.internal.console.http.ConsoleExchange exchange
@param String heading
@param java.util.List<deliberate.decision.DecisionResult<String>> results
<section class="card">
  <h2>${heading}</h2>
  <table>
    <tr><th>When</th><th>Objective</th><th>Choice</th><th>Confidence</th><th>Status</th></tr>
    @for(var result : results)
      <tr>
        <td>${ReadableNumbers.time(result.provenance().at())}</td>
        <td><a href="${DecisionPages.path(exchange, result.id())}">${result.provenance().objective()}</a></td>
        <td><code>${result.decision()}</code></td>
        <td>${ReadableNumbers.fraction(result.confidence())}</td>
        <td>@template.console.decisions.status(result)</td>
      </tr>
    @endfor
  </table>
</section>
