@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.http.ErrorPageException view
<%-- An outage's page is live, so that it gives way to the page that was asked for. --%>
!{var passing = view.status() == 503 && !exchange.rawPath().startsWith("/signin");}
<section id="problem" class="card narrow" data-live="${passing ? "outage" : null}">
  <h1>${view.title()}</h1>
  <p>${view.getMessage()}</p>
  <p>
    @if(exchange.isChange() && exchange.ownPath("back") != null)
      <a href="${exchange.ownPath("back")}">Go back</a> ·
    @endif
    <a href="/">All runs</a> · <a href="/approvals">Approvals</a> · <a href="/halt">Halt switch</a>
  </p>
</section>
