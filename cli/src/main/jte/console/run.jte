@param deliberate.internal.console.RunPages.View view
<nav class="crumbs" aria-label="Run">
  <a href="${view.links().allRuns()}">← All runs</a>
  <a href="${view.links().lines(view.replay().run().name(), 1)}">Raw records</a>
</nav>
<div id="run" data-live>${view.replay().body()}</div>
