@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.ApprovalCard view
<h1>Approval</h1>
<div id="approval" data-live>
  @template.console.approvals.card(exchange, view)
</div>
