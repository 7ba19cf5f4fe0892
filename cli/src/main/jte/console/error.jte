@param deliberate.internal.console.http.ErrorPageException view
<section class="card narrow">
  <h1>${view.title()}</h1>
  <p>${view.getMessage()}</p>
  <p><a href="/">All runs</a> · <a href="/approvals">Approvals</a></p>
</section>
