@param deliberate.internal.console.runs.RunListPage.BadFilter view
@template.console.runs.filters(view.form())
<p class="callout stopped" role="alert">${view.complaint()}</p>
