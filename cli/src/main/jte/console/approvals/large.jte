@import deliberate.internal.text.ReadableNumbers
@import deliberate.internal.text.VisibleText
@param deliberate.internal.approval.OpenApproval call
<%-- It has no buttons, since nobody may answer a call whose arguments they were not shown. --%>
<article id="${call.id()}" class="card approval held">
  <header>
    <h2><code>${VisibleText.line(call.tool())}</code></h2>
    <span class="badge">pending</span>
  </header>
  <p class="because">This call is too large to show in the list.</p>
  <p class="meta">
    Held ${ReadableNumbers.time(call.created())} UTC
    · expires ${ReadableNumbers.time(call.expires())} UTC
  </p>
  <div class="actions"><a href="/approvals/${call.id()}">Read and answer ${call.id()}</a></div>
</article>
