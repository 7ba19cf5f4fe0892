@import deliberate.internal.decision.Keywords
@import deliberate.internal.text.ReadableNumbers
@param deliberate.decision.Lab.Comparison comparison
<section class="card">
  <h2>${comparison.agree() ? "They agree" : "They do not agree"}</h2>
  <table>
    <tr><th>Provider</th><th>Choice</th><th>Confidence</th><th>Policy</th></tr>
    @for(var row : comparison.results())
      !{var result = row.result();}
      <tr>
        <td>${row.provider()}</td>
        @if(result == null)
          <td colspan="3">${row.error()}</td>
        @else
          <td><code>${result.decision()}</code></td>
          <td>${ReadableNumbers.fraction(result.confidence())}</td>
          <td>${Keywords.keyword(result.policy().outcome())}: ${result.policy().reason()}</td>
        @endif
      </tr>
    @endfor
  </table>
</section>
