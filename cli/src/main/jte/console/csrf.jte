@param deliberate.internal.console.http.ConsoleExchange exchange
<%-- Every form that posts holds this, to show that it came from this console. --%>
<input type="hidden" name="csrf" value="${exchange.csrf()}">
