@import deliberate.internal.console.decisions.FlowDrawing
@import deliberate.internal.text.VisibleText
@param FlowDrawing drawing
!{var flow = drawing.flow();}
<section id="flow" class="card">
  <h2>Flow</h2>
  @if(drawing.taken().isEmpty())
    <p class="note">Every path that this decision can take.</p>
  @else
    <p class="note">The path taken: ${drawing.takenInWords()}</p>
  @endif
  <svg class="flow" viewBox="-2 -2 340 ${drawing.height()}" role="img" aria-label="The decision's steps">
    @for(var edge : flow.edges())
      <path class="${drawing.isTaken(edge) ? "taken" : drawing.taken().isEmpty() ? "possible" : "untaken"}"
            d="${drawing.path(edge)}"><title>${edge.label() == null ? "then" : edge.label()}</title></path>
    @endfor
    @for(var step : flow.nodes())
      <g class="${drawing.style(step)}">
        <rect y="${drawing.top(step.id())}" width="${FlowDrawing.BOX_WIDTH}" height="${FlowDrawing.BOX_HEIGHT}" rx="6"/>
        <text x="${FlowDrawing.BOX_WIDTH / 2}" y="${drawing.top(step.id()) + 18}">${VisibleText.clip(FlowDrawing.label(step), 38)}</text>
      </g>
    @endfor
  </svg>
  <details class="more"><summary>As Mermaid</summary><pre>${flow.toMermaid()}</pre></details>
</section>
