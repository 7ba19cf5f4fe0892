@import deliberate.internal.text.ReadableNumbers
@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.runs.RunListPage.View view
!{var snapshot = view.snapshot();}
!{var found = view.found();}
@template.console.runs.filters(view.form())
<div id="runs" data-live="${view.live() ? "" : null}">
  @if(snapshot.outage() != null)
    <p class="callout held">This list may be out of date: ${snapshot.outage()}</p>
  @endif
  @if(snapshot.counted() < snapshot.runs().size())
    <p class="note">
      The chart counts the newest ${ReadableNumbers.grouped(snapshot.counted())}
      runs${snapshot.behind() ? " so far" : ""}.
    </p>
  @endif
  @if(view.chart() != null)
    @template.console.runs.chart(view.chart())
  @endif
  @if(snapshot.runs().isEmpty())
    <div class="card empty">
      <h2>No runs yet</h2>
      <p>
        Start an application with <code>-javaagent:deliberate.jar</code>, and its tool calls appear
        here as they happen.
      </p>
      <p>Reading <code>${view.location()}</code></p>
    </div>
  @elseif(found.rows().isEmpty())
    <div class="card empty">
      <h2>No run matches${found.cutShort() ? " so far" : ""}</h2>
      <p>One call has to meet every filter. <a href="/">Show all runs</a></p>
    </div>
  @else
    <ol class="card runs" aria-label="Runs, newest first">
      @for(var row : found.rows())
        @template.console.runs.runRow(row)
      @endfor
    </ol>
  @endif
  <nav class="crumbs" aria-label="Paging">
    <span>
      @if(!exchange.field("before").isEmpty())
        <a href="${view.links().with()}">← Newest</a>
      @endif
    </span>
    <span class="meta">
      @if(found.cutShort())
        Searched ${ReadableNumbers.grouped(found.searched())} of
      @endif
      ${ReadableNumbers.grouped(snapshot.runs().size())} stored · times are UTC
    </span>
    <span>
      @if(found.next() != null)
        <a rel="next" href="${view.links().with("before", found.next())}">${found.cutShort() ? "Search further" : "Older"} →</a>
      @endif
    </span>
  </nav>
</div>
