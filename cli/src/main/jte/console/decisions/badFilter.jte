@param deliberate.internal.console.http.ConsoleExchange exchange
@param String view
@template.console.decisions.filters(exchange, java.util.List.of())
<p class="callout stopped" role="alert">${view}</p>
