@import deliberate.internal.console.decisions.CalibrationPoint
@import deliberate.internal.text.ReadableNumbers
@param deliberate.decision.Calibration calibration
<section class="card">
  <h2>Calibration</h2>
  @if(calibration.samples() == 0)
    <p class="note">Open a decision and say what the right choice was, to see how far confidence can be trusted.</p>
  @else
    <svg class="plot" viewBox="-30 -10 245 240" role="img" aria-label="Accuracy against confidence">
      <path d="M0 0V200H200"/><path d="M0 200 200 0" stroke-dasharray="4"/>
      <text x="-8" y="212">0</text><text x="200" y="214">1</text><text x="-10" y="4">1</text>
      <text x="100" y="218">confidence</text>
      <text transform="translate(-14 100) rotate(-90)">accuracy</text>
      @for(var point : CalibrationPoint.of(calibration))
        <circle cx="${point.x()}" cy="${point.y()}" r="${point.radius()}"><title>${point.title()}</title></circle>
      @endfor
    </svg>
    <p class="note">
      ${calibration.samples()} evaluated: ECE ${ReadableNumbers.fraction(calibration.ece())}, Brier score
      ${ReadableNumbers.fraction(calibration.brier())}. A point under the line was too sure.
    </p>
  @endif
</section>
