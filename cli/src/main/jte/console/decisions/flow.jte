@import deliberate.internal.console.decisions.FlowDrawing
@import deliberate.internal.text.VisibleText
@param deliberate.decision.Flow flow
!{var drawing = new FlowDrawing(flow);}
<section class="card">
  <h2>Flow</h2>
  <svg class="flow" viewBox="-2 -2 420 ${drawing.height()}" role="img" aria-label="The decision's steps">
    @for(var edge : flow.edges())
      <path d="${drawing.path(edge)}"><title>${edge.label() == null ? "then" : edge.label()}</title></path>
    @endfor
    @for(var step : flow.nodes())
      <rect class="${step.taken() ? "taken" : ""}" y="${drawing.top(step.id())}"
            width="${FlowDrawing.BOX_WIDTH}" height="${FlowDrawing.BOX_HEIGHT}" rx="6"/>
      <text x="${FlowDrawing.BOX_WIDTH / 2}" y="${drawing.top(step.id()) + 18}">${VisibleText.clip(step.label(), 40)}</text>
    @endfor
  </svg>
  <details><summary>As Mermaid</summary><pre>${flow.toMermaid()}</pre></details>
</section>
