@import deliberate.internal.console.decisions.DecisionPages
@import deliberate.internal.html.Templates
@import deliberate.internal.text.ReadableNumbers
@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.decisions.HistoryScan view
!{var tenant = exchange.field("tenant");}
!{var stored = ReadableNumbers.grouped(view.stored()) + (view.stored() == 1 ? " decision" : " decisions");}
@template.console.decisions.historyFilters(exchange, view.definitions())
<div id="decisions" data-live>
  @if(view.stored() == 0)
    <section class="card empty">
      <h2>No decisions here</h2>
      <p>Those that an application or <code>deliberate decision run</code> makes will be listed.</p>
      <p>
        This page is for ${tenant.isEmpty() ? "decisions that have no tenant" : "the tenant " + tenant}.
        To see another's, give its name under Filters.
      </p>
    </section>
  @elseif(view.matches() == 0)
    <section class="card empty">
      <h2>No decision matches</h2>
      <p>
        None of ${stored} meets every filter.
        <a href="/decisions${tenant.isEmpty() ? "" : "?tenant=" + Templates.segment(tenant)}">Show them all</a>
      </p>
    </section>
  @else
    <p class="tally">
      <span id="decision-count">
        @if(view.filter().narrows())
          <b>${ReadableNumbers.grouped(view.matches())}</b> of ${stored} ${view.matches() == 1 ? "matches" : "match"}
          ${view.filter().time().words()}
        @else
          ${stored}
        @endif
      </span>
      <a class="to-trends" href="#trends">Trends ↓</a>
    </p>
    <div class="with-trends">
      <div>
        <ol id="decision-rows" class="card runs" data-newest-first="decision" aria-label="Decisions, newest first">
          @for(var row : view.rows())
            @template.console.decisions.row(exchange, row)
          @endfor
        </ol>
        @template.console.runs.pager(links = DecisionPages.links(exchange), next = view.next(), note = "Times are UTC")
      </div>
      <div id="trends">
        @template.console.decisions.days(view.days())
        @template.console.decisions.calibration(view.calibration())
      </div>
    </div>
  @endif
</div>
