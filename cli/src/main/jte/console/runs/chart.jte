@import deliberate.internal.console.runs.OverviewChart
@import deliberate.internal.text.ReadableNumbers
@param OverviewChart chart
<div class="overview">
  <section class="card" aria-label="Verdicts">
    <div class="totals">
      @for(var total : chart.totals())
        <a class="${total.tone()}" href="${total.link()}">
          <span>${total.label()}</span><b>${ReadableNumbers.grouped(total.calls())}</b> <small>${OverviewChart.unit(total.calls())}</small>
        </a>
      @endfor
    </div>
    @if(chart.periods() > 0)
      <svg class="bars" viewBox="0 0 ${chart.periods() * 10} ${OverviewChart.HEIGHT}"
           preserveAspectRatio="none" role="group" aria-label="Verdicts over time, ${chart.scale()}">
        @for(var bar : chart.bars())
          <a href="${bar.link()}" tabindex="-1">
            <title>${bar.title()}</title>
            @for(var slice : bar.slices())
              <rect class="${slice.tone()}" x="${bar.place() * 10 + 1}" y="${slice.top()}" width="8" height="${slice.height()}"/>
            @endfor
          </a>
        @endfor
      </svg>
      <p class="axis meta">
        <span>${chart.time(0)}</span>
        <span>${chart.scale()}</span>
        <span>${chart.time(chart.periods())} UTC</span>
      </p>
    @endif
  </section>
  <section class="card rules">
    <h2>Busiest rules</h2>
    @for(var rule : chart.rules())
      <a href="${rule.link()}">
        <code>${rule.name()}</code><span><b>${ReadableNumbers.grouped(rule.calls())}</b> <small>${OverviewChart.unit(rule.calls())}</small></span>
        <svg aria-hidden="true"><rect width="${rule.percent()}%" height="100%" rx="2"/></svg>
      </a>
    @else
      <p class="meta">No rule has matched a call.</p>
    @endfor
  </section>
</div>
