@import deliberate.internal.text.ReadableNumbers
@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.runs.RunListPage.View view
!{var status = view.status();}
!{var found = view.found();}
!{var period = view.period();}
@template.console.runs.filters(view.form())
<div id="runs" data-live="${view.isLive() ? "" : null}">
  @if(status.outage() != null)
    <p class="callout held">This list may be out of date: ${status.outage()}</p>
  @endif
  @if(status.behind())
    <p class="note">
      The index is catching up, newest runs first. This page covers
      ${ReadableNumbers.grouped(status.runs())} runs so far.
    </p>
  @endif
  @if(view.chart() != null)
    @template.console.runs.chart(view.chart())
  @endif
  @if(status.runs() == 0 && found.rows().isEmpty() && !status.behind())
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
      <h2>No run matches${found.cutShort() || status.behind() ? " so far" : ""}</h2>
      <p>One call has to meet every filter${period.isEmpty() ? "" : ", " + period}. <a href="/">Show all runs</a></p>
    </div>
  @else
    <p id="run-count" class="tally">
      <b>${view.count()}</b>
      <span class="meta">${period.isEmpty() ? "" : period + " · "}${view.order()}</span>
    </p>
    <ol id="run-rows" class="card runs" data-newest-first="run" aria-label="Runs, latest first">
      @for(var row : found.rows())
        @template.console.runs.runRow(row, view.links())
      @endfor
    </ol>
  @endif
  @template.console.runs.pager(
    links = view.links(),
    next = found.next(),
    note = "Times are UTC",
    cutShort = found.cutShort())
</div>
