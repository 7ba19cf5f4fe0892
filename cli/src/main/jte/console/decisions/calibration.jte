@import deliberate.internal.console.decisions.CalibrationPoint
@import deliberate.internal.console.decisions.CalibrationWords
@import deliberate.internal.text.ReadableNumbers
@param deliberate.decision.Calibration calibration
<section class="card">
  <h2>Calibration</h2>
  <p class="note">Can the confidence be trusted? If it can, 8 in 10 of the decisions made with 0.80 turn out right.</p>
  @if(calibration.samples() == 0)
    <p>None of these has been evaluated yet. Open a decision, and say what the right choice was.</p>
  @else
    <p>${new CalibrationWords(calibration).finding()}</p>
    <svg class="plot" viewBox="-30 -10 245 240" role="img" aria-label="Accuracy against confidence">
      <path d="M0 0V200H200"/><path d="M0 200 200 0" stroke-dasharray="4"/>
      <text x="-8" y="212">0</text><text x="200" y="214">1</text><text x="-10" y="4">1</text>
      <text x="100" y="218">confidence</text>
      <text transform="translate(-14 100) rotate(-90)">share that was right</text>
      <text x="150" y="165">too sure</text><text x="55" y="40">too modest</text>
      @for(var point : CalibrationPoint.of(calibration))
        <circle cx="${point.x()}" cy="${point.y()}" r="${point.radius()}"><title>${point.title()}</title></circle>
      @endfor
    </svg>
    <p class="note">
      Each dot is a group of decisions of about the same confidence. On average they lie
      ${ReadableNumbers.fraction(calibration.ece())} from the dashed line, which is the expected calibration error
      (ECE). The Brier score, the mean squared error of each confidence, is
      ${ReadableNumbers.fraction(calibration.brier())}. For both, 0 is perfect.
    </p>
  @endif
</section>
