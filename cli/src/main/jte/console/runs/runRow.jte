@param deliberate.internal.console.runs.RunRow row
<li class="${row.tone()}">
  <span class="badge">${row.badge()}</span>
  <div>
    @if(row.link() == null)
      <code>${row.title()}</code>
    @else
      <a href="${row.link()}">${row.title()}</a>
    @endif
    @if(!row.call().isEmpty())
      <p class="call"><code>${row.call()}</code></p>
    @endif
    @if(!row.why().isEmpty())
      <p class="why">${row.why()}</p>
    @endif
    @if(!row.fault().isEmpty())
      <p class="why stopped">${row.fault()}</p>
    @endif
  </div>
  <p class="meta">${row.meta()}</p>
</li>
