@import deliberate.internal.console.decisions.DecisionPages
@import deliberate.internal.text.ReadableNumbers
@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.decisions.DecisionRow row
<li id="${row.id()}" class="${row.badge().tone()}">
  <span class="badge">${row.badge().word()}</span>
  <div>
    <a href="/decisions/${row.id()}${DecisionPages.links(exchange).carried()}">${row.objective()}</a>
    <p>${row.choice()}</p>
    @if(!row.evidence().isEmpty())
      <p class="call"><code>${row.evidence()}</code></p>
    @endif
    @if(!row.why().isEmpty())
      <p class="why">${row.why()}</p>
    @endif
  </div>
  <p class="meta">${ReadableNumbers.time(row.at()) + "\n" + row.definition()}</p>
</li>
