@import deliberate.internal.replay.RecordDescription
@param deliberate.internal.replay.ReplayPage page
@param Iterable<deliberate.internal.replay.TimelineEntry> timeline
!{var run = page.run();}
!{var summary = page.summary();}
<header>
  <p class="meta">${run.id()}</p>
  <h1>${summary.task()}</h1>
  <p class="meta">${String.join(" · ", RecordDescription.setting(run))}</p>
  <p class="standing">
    <span class="chain ${run.integrity().tone.cssClass()}">${run.integrity().sentence}</span>
    @template.replay.conversations(page)
  </p>
</header>
@if(!run.valid())
  <section id="invalid" class="banner stopped">
    <h2>This file fails validation</h2>
    <ul>
      @for(var error : run.errors())
        <li>
          @if(error.line() > 0)
            <a href="#damage-${error.line()}">line ${error.line()}</a>:
          @endif
          ${error.message()}
        </li>
      @endfor
    </ul>
  </section>
@endif
<section id="summary" class="banner ${summary.tone().cssClass()}">
  <h2>${summary.headline()}</h2>
  @for(var stop : summary.stops())
    <a id="stop-${stop.number()}" class="stop ${stop.tone().cssClass()}" href="#fork-${stop.number()}">
      <span class="n">#${stop.number()}</span>
      <span><code>${stop.call()}</code><b>${stop.why()}</b></span>
    </a>
  @endfor
  @if(summary.moreStops() > 0)
    <p>And ${summary.moreStops()} more, below.</p>
  @endif
</section>
<h2 id="timeline-heading">Timeline</h2>
<ol id="timeline" class="timeline">
  @for(var entry : timeline)
    !{var told = entry.told(page.stories());}
    @if(entry.damage() != null)
      @template.replay.damage(entry, page.links())
    @endif
    @if(told != null && told.line().isFork())
      @template.replay.fork(page, entry.place(), told)
    @elseif(told != null)
      @template.replay.event(page, entry.place(), told)
    @endif
  @endfor
</ol>
@if(!run.warnings().isEmpty())
  <section id="warnings">
    <h2>Warnings</h2>
    <ul>
      @for(var warning : run.warnings())
        <li>${warning.located()}</li>
      @endfor
    </ul>
  </section>
@endif
<footer>
  This page is a view. The evidence is ${run.name()}; check it with
  <code>deliberate validate --pubkey KEY</code>.
</footer>
