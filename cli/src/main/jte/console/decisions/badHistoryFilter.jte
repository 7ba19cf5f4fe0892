@param deliberate.internal.console.http.ConsoleExchange exchange
@param String view
@template.console.decisions.historyFilters(exchange, java.util.List.of())
<p class="callout stopped" role="alert">${view}</p>
