@import deliberate.internal.decision.text.ResultDescription
@param deliberate.decision.Lab.Trial trial
<div class="pair">
  <section class="card">
    <h2><code>${trial.result().decision()}</code> @template.console.decisions.status(trial.result())</h2>
    <dl class="facts">
      @for(var line : ResultDescription.of(trial.result()))
        <dt>${line.label()}</dt><dd>${line.text()}</dd>
      @endfor
    </dl>
  </section>
  @template.console.decisions.flow(trial.flow())
</div>
