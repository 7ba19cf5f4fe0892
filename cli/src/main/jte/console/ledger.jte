@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.LedgerPage.View view
<h1>Ledger</h1>
<p class="note">The ledger lists every run, so that <code>deliberate audit</code> can name one that is missing or changed.</p>
<div id="ledger" data-live>
  <section class="card">
    @for(var item : view.items())
      <p><span class="badge ${view.tone(item)}">${item.check()}</span> ${item.finding()}.</p>
      @if(item.fix() != null)
        <p class="meta">To do: ${item.fix().replace("`", "")}.</p>
      @endif
    @endfor
  </section>
</div>
