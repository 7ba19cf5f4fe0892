@import deliberate.internal.console.decisions.ResultFacts
@import deliberate.internal.decision.text.ConfidenceSteps
@param deliberate.decision.DecisionResult<String> result
@param deliberate.internal.console.decisions.FlowDrawing flow
<div class="pair">
  <div>
    <section class="card">
      <h2>Why this choice</h2>
      <dl class="facts">
        @for(var line : ResultFacts.of(result))
          <dt>${line.label()}</dt><dd>${line.text()}</dd>
        @endfor
      </dl>
    </section>
    <section id="confidence" class="card">
      <h2>How the confidence came to ${ConfidenceSteps.figure(result.confidence())}</h2>
      <p class="note">It starts from the judge's own. Each signal, from 0 to 1, then multiplies it by 0.6 to 1.</p>
      <table class="figures">
        <tr><th>Step</th><th>Effect</th><th>Confidence</th></tr>
        @for(var step : ConfidenceSteps.of(result))
          <tr>
            <td><strong>${step.name()}</strong><p class="meta">${step.finding()}</p></td>
            <td>${step.effect()}</td>
            <td>${ConfidenceSteps.figure(step.after())}</td>
          </tr>
        @endfor
      </table>
    </section>
  </div>
  @template.console.decisions.flow(flow)
</div>
