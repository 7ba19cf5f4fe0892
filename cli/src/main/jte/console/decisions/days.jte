@import deliberate.internal.text.ReadableNumbers
@param java.util.Collection<deliberate.internal.console.decisions.HistoryScan.Day> days
<section class="card">
  <h2>Decisions by day</h2>
  <table class="figures days">
    <tr><th>Day (UTC)</th><th>Made</th><th>Held</th><th>Overridden</th><th>Mean confidence</th></tr>
    @for(var day : days)
      <tr id="day-${day.date().toString()}">
        <td>${day.date().toString()}</td>
        <td>${day.made()}</td>
        <td>${day.held()}</td>
        <td>${day.overridden()}</td>
        <td>${ReadableNumbers.fraction(day.meanConfidence())}</td>
      </tr>
    @endfor
  </table>
</section>
