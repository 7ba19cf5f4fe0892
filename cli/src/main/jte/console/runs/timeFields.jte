@param deliberate.internal.console.http.ConsoleExchange exchange
<label>Since (UTC)<input name="since" value="${exchange.field("since")}" list="times" placeholder="today, 09:00, 7d"></label>
<label>Until (UTC)<input name="until" value="${exchange.field("until")}" list="times" placeholder="now"></label>
<datalist id="times">
  <option value="1h"></option>
  <option value="today"></option>
  <option value="yesterday"></option>
  <option value="7d"></option>
</datalist>
