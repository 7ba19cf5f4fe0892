@import deliberate.internal.text.ReadableNumbers
@import deliberate.internal.text.VisibleText
@param deliberate.internal.approval.OpenApproval call
@param deliberate.internal.console.ApprovalCard closed
<%-- It has no buttons, since nobody may answer a call whose arguments they were not shown. --%>
<article id="${call.id()}" class="card approval ${closed == null ? "held" : closed.tone()}">
  <header>
    <h2><code>${VisibleText.line(call.tool())}</code></h2>
    <span class="badge">${closed == null ? "held" : closed.state()}</span>
  </header>
  <p class="because">This call is too large to show in the list.</p>
  <p class="meta">
    Held ${ReadableNumbers.time(call.created())} UTC
    · expires ${ReadableNumbers.time(call.expires())} UTC
  </p>
  <div class="actions"><a href="/approvals/${call.id()}">${closed == null ? "Read and answer this call" : "See how it ended"}</a></div>
</article>
