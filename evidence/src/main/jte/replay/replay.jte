@import deliberate.internal.replay.RecordDescription
@import deliberate.internal.replay.ReplayPage
@param ReplayPage page
!{var run = page.run();}
<header>
  <p class="meta">${run.id()}</p>
  <h1>${page.task()}</h1>
  <p class="meta">${String.join(" · ", RecordDescription.setting(run))}</p>
  <p class="chain ${run.integrity().tone.cssClass()}">${run.integrity().sentence}</p>
</header>
@if(!run.valid())
  <section class="banner stopped">
    <h2>This file fails validation</h2>
    @template.replay.problems(run.errors())
  </section>
@endif
<section class="banner ${page.tone()}">
  <h2>${RecordDescription.headline(run.counts())}</h2>
  @for(var stop : page.stops())
    <a class="stop" href="#fork-${stop.number()}">
      <span class="n">#${stop.number()}</span>
      <span><code>${stop.call()}</code><b>${stop.why()}</b></span>
    </a>
  @endfor
  @if(page.moreStops() > 0)
    <p>And ${page.moreStops()} more, below.</p>
  @endif
</section>
<h2>Timeline</h2>
<ol class="timeline">
  @for(var entry : page.timeline())
    @if(entry.line().isFork())
      @template.replay.fork(entry)
    @else
      <li class="event">${entry.event()}</li>
    @endif
  @endfor
</ol>
@if(!run.warnings().isEmpty())
  <h2>Warnings</h2>
  @template.replay.problems(run.warnings())
@endif
<footer>
  This page is a view. The evidence is ${run.name()}; check it with
  <code>deliberate validate --pubkey KEY</code>.
</footer>
