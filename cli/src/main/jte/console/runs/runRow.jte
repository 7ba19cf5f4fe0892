@param deliberate.internal.console.runs.RunRow row
@param deliberate.internal.console.runs.FilterLinks links
<li id="${row.id()}" class="${row.badge().tone()}">
  <span class="badge">${row.badge().word()}</span>
  <div>
    @if(row.anchor() == null)
      <code>${row.title()}</code>
    @else
      <a href="${row.link(links)}">${row.title()}</a>
    @endif
    @if(!row.call().name().isEmpty())
      <p class="call"><code>${row.call().name()}</code></p>
    @endif
    @if(!row.call().why().isEmpty())
      <p class="why ${row.call().tone()}">${row.call().why()}</p>
    @endif
    @for(var fault : row.faults())
      <p class="why stopped">${fault}</p>
    @endfor
  </div>
  <p class="meta">${row.meta()}</p>
</li>
