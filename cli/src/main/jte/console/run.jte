@param deliberate.internal.console.RunPages.View view
<nav class="crumbs" aria-label="Run">
  <a href="/">← All runs</a>
  <a href="${view.rawPath()}">Raw records</a>
</nav>
<div id="run" data-live>${view.replay()}</div>
