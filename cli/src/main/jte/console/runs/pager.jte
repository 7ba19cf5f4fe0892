@import deliberate.internal.console.runs.FilterLinks
@param FilterLinks links
@param String next
@param String note
@param boolean cutShort = false
<%-- next is where an older page goes on, or null at the end. --%>
<nav class="crumbs" aria-label="Paging">
  <span>
    @if(!links.exchange().field(FilterLinks.BEFORE).isEmpty())
      <a href="${links.with()}">← Newest</a>
    @endif
  </span>
  <span class="meta">${note}</span>
  <span>
    @if(next != null)
      <a rel="next" href="${links.with(FilterLinks.BEFORE, next)}">${cutShort ? "Search further" : "Older"} →</a>
    @endif
  </span>
</nav>
