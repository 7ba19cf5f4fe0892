@import deliberate.internal.console.NumberedLines
@import deliberate.internal.text.ReadableNumbers
@param NumberedLines view
!{var name = view.run().name();}
<nav class="crumbs" aria-label="Run">
  <a href="${view.links().run(name)}">← Replay</a>
  <a href="${view.links().exactBytes(name)}">Exact bytes</a>
</nav>
<h1>Raw records</h1>
<p class="meta">
  ${name} ·
  @if(view.lines().isEmpty())
    it has ${ReadableNumbers.count(view.lastInRun(), "line")}, and none on this page
  @else
    lines ${view.first()} to ${view.last()} of ${view.lastInRun()}
  @endif
</p>
<p class="chain ${view.run().integrity().tone.cssClass()}">${view.run().integrity().sentence}</p>
<ol class="lines">
  @for(var line : view.lines())
    <li id="line-${line.number()}" value="${line.number()}" class="${view.problems(line).isEmpty() ? "unknown" : "stopped"}">
      <a class="n" href="#line-${line.number()}" aria-label="Line ${line.number()}">${line.number()}</a>
      <div>
        @for(var problem : view.problems(line))
          <p><b>${problem}</b></p>
        @endfor
        <code>${line.text()}</code>
        @if(line.leftOut() > 0)
          <p class="meta">And ${ReadableNumbers.grouped(line.leftOut())} more bytes, which "Exact bytes" has.</p>
        @endif
      </div>
    </li>
  @endfor
</ol>
<p class="crumbs">
  @if(view.first() > 1)
    <a href="${view.links().lines(name, Math.max(1, Math.min(view.lastInRun(), view.first() - 1)))}">← Earlier lines</a>
  @endif
  @if(view.last() < view.lastInRun())
    <a class="onward" href="${view.links().lines(name, view.last() + 1)}">Later lines →</a>
  @endif
</p>
