@import deliberate.internal.text.ReadableNumbers
@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.ApprovalPages.View view
!{var older = view.window().older();}
!{var newer = view.window().newer();}
<h1>Approvals</h1>
<p class="note">Held calls, oldest first. An approval lets that exact call run once.</p>
<div id="inbox" data-live data-keeps-heights>
  @for(var entry : view.cards())
    @if(entry.large() != null)
      @template.console.approvals.large(entry.large(), entry.card())
    @else
      @template.console.approvals.card(exchange, entry.card())
    @endif
  @endfor
</div>
<div id="pager" data-live>
  @if(view.waiting() == 0)
    <div class="card empty">
      <h2>No call is waiting</h2>
      <p>A call that a rule holds appears here at once.</p>
    </div>
  @elseif(older != null || newer != null)
    <nav class="crumbs" aria-label="Paging">
      <span>
        @if(older != null)
          <a rel="prev" href="${older.path()}">← ${older.count()} older</a>
        @endif
      </span>
      <span class="meta current">${ReadableNumbers.count(view.waiting(), "call")} waiting</span>
      <span>
        @if(newer != null)
          <a rel="next" href="${newer.path()}">${newer.count()} newer →</a>
        @endif
      </span>
    </nav>
  @endif
</div>
