@param deliberate.internal.console.http.ConsoleExchange exchange
@param String verb
<%-- Says, in place of a form, what it takes to do something such as "answer". --%>
@if(exchange.user() == null)
  <p class="note"><a href="${exchange.signInPath()}">Sign in</a> to ${verb}.</p>
@else
  <p class="note">You are a viewer. Only an approver can ${verb}.</p>
@endif
