@import deliberate.internal.console.decisions.DecisionStory
@import deliberate.internal.decision.Keywords
@import deliberate.internal.decision.text.ComparisonVerdict
@import deliberate.internal.decision.text.ConfidenceSteps
@param deliberate.decision.Lab.Comparison comparison
<h2>${ComparisonVerdict.of(comparison)}</h2>
<p class="note">
  <code>native</code> goes by the evidence. <code>mock</code> is a stand-in that always takes the first choice.
  To compare models, use <code>deliberate decision compare</code>.
</p>
<div class="pair">
  @for(var row : comparison.results())
    !{var result = row.result();}
    @if(result == null || row.doubt() != null)
      <section class="card outcome unknown">
        <header><h2>${row.provider()}</h2><span class="badge">no answer</span></header>
        <p>${result == null ? row.error() : row.doubt()}</p>
      </section>
    @else
      !{var badge = new DecisionStory(result, java.util.List.of()).badge();}
      <section class="card outcome ${badge.tone()}">
        <header><h2>${row.provider()} chose <code>${result.decision()}</code></h2><span class="badge">${badge.word()}</span></header>
        <dl class="facts">
          <dt>confidence</dt><dd>${ConfidenceSteps.figure(result.confidence())}</dd>
          <dt>reasoning</dt><dd>${result.reasoning()}</dd>
          <dt>policy</dt><dd>${Keywords.keyword(result.policy().outcome())}: ${result.policy().reason()}</dd>
          @if(result.execution().detail() != null)
            <dt>gate</dt><dd>${result.execution().detail()}</dd>
          @endif
        </dl>
      </section>
    @endif
  @endfor
</div>
