@import deliberate.internal.approval.ApprovalMessages
@import deliberate.internal.text.VisibleText
@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.ApprovalPages.View view
<h1>Approvals</h1>
<p class="note">Held calls, oldest first. An approval lets that exact call run once.</p>
@if(view.answered() != null)
  !{var answered = view.answered().approval();}
  <p class="callout ${view.answered().tone()}" role="status">
    <a href="${view.answered().path()}"><code>${VisibleText.clip(answered.request().tool(), 80)}</code></a>
    ${ApprovalMessages.standing(answered)}.
  </p>
@endif
<%-- On one line: the notice below shows only while this is :empty, with no white space in it. --%>
<div id="inbox" data-live="steady">@for(var entry : view.cards())@if(entry.card() == null)@template.console.approvals.large(entry.call())@else@template.console.approvals.card(exchange, entry.card())@endif@endfor</div>
<div class="card empty">
  <h2>No call is waiting</h2>
  <p>A call that a rule holds appears here at once.</p>
</div>
<nav id="pager" class="crumbs" data-live aria-label="Paging">
  <span>
    @if(view.page() > 1)
      <a href="/approvals?page=${view.page() - 1}">← Older</a>
    @endif
  </span>
  @if(view.newer() > 0)
    <a href="/approvals?page=${view.page() + 1}">${view.newer()} newer →</a>
  @endif
</nav>
