@import deliberate.internal.console.decisions.DecisionPages
@import deliberate.internal.text.ReadableNumbers
@import deliberate.internal.text.VisibleText
@param deliberate.internal.console.http.ConsoleExchange exchange
@param DecisionPages.DecisionView view
!{var story = view.story();}
!{var result = story.result();}
<nav class="crumbs" aria-label="Back"><a href="/decisions${DecisionPages.links(exchange).carried()}">← All decisions</a></nav>
<h1>${VisibleText.line(result.provenance().objective())}</h1>
<div id="decision" data-live>
  <section id="outcome" class="card outcome ${story.badge().tone()}">
    @template.console.decisions.outcome(story, story.events())
    @template.console.decisions.provenance(story)
  </section>
  @template.console.decisions.reasons(result, view.flow())
</div>
<section class="card">
  <h2>What was the right choice?</h2>
  @if(result.expected() != null)
    <p>It was <code>${result.expected()}</code>, so the judge was ${result.expected().equals(story.judged()) ? "right" : "wrong"}.</p>
  @endif
  @if(exchange.isApprover())
    <form method="post" action="/decisions/${result.id()}/evaluate" class="answer">
      @template.console.csrf(exchange)
      <input type="hidden" name="tenant" value="${exchange.field("tenant")}">
      @template.console.decisions.select("With hindsight", "expected", view.choices(), result.expected())
      <button>Save for calibration</button>
    </form>
  @else
    @template.console.noForm(exchange, "evaluate a decision")
  @endif
</section>
<section id="alike" data-live>
  <h2>With the same evidence</h2>
  @if(view.alike() == null)
    <p class="note">It has no evidence, or a value is redacted or erased, so it cannot be compared.</p>
  @elseif(view.alike().isEmpty())
    <p class="note current">No other decision had the same value for each piece of evidence.</p>
  @else
    <p class="note">
      ${ReadableNumbers.count(view.alikeCount(), "other decision")} had the same value for each piece of evidence.
      ${view.alikeCount() > view.alike().size() ? "These are the newest." : ""}
    </p>
    <ol id="alike-rows" class="card runs" data-newest-first="decision">
      @for(var row : view.alike())
        @template.console.decisions.row(exchange, row)
      @endfor
    </ol>
  @endif
</section>
