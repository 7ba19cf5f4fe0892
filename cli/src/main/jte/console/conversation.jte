@import deliberate.internal.record.RunSource
@import deliberate.internal.replay.ToldCall
@import deliberate.internal.text.ReadableNumbers
@import deliberate.internal.text.VisibleText
@param deliberate.internal.console.ConversationPage.View view
!{var page = view.page();}
!{var entries = page.entries();}
<nav class="crumbs" aria-label="Conversation"><a href="${view.links().allRuns()}">← All runs</a></nav>
<h1>Conversation ${VisibleText.clip(view.id(), 120)}</h1>
<div id="conversation" data-live>
  <p class="meta">
    ${ReadableNumbers.count(page.total(), "record")} in ${ReadableNumbers.count(page.runs(), "run")}, oldest first, in UTC.
    @if(entries.size() < page.total() && !entries.isEmpty())
      This page has ${page.earlier() + 1} to ${page.earlier() + entries.size()}.
    @endif
    @if(view.id().isEmpty())
      The run names no conversation, so these are its own records and the rest of each held call's story.
    @endif
  </p>
  @if(!view.isCurrent())
    <p id="behind" class="callout held">The index of runs is not up to date, so some runs may be missing here.</p>
  @endif
  @if(!page.damaged().isEmpty())
    <p id="damaged" class="callout stopped">
      Records may be missing or changed, because these runs fail validation:
      @for(var run : page.damaged())
        <a href="${view.links().run(run)}">${RunSource.id(run)}</a>
      @endfor
    </p>
  @endif
  @if(entries.isEmpty())
    <div class="card empty">
      <h2>${page.total() == 0 ? "No record has this conversation" : "No later records"}</h2>
    </div>
  @endif
  <ol id="turns" class="turns">
    @for(int i = 0; i < entries.size(); i++)
      !{var entry = entries.get(i);}
      !{var place = entry.place();}
      !{var told = ToldCall.of(place.run(), entry.record(), view.stories());}
      !{var id = place.runId() + "-" + place.line();}
      @if(entry.startsPart(i == 0 ? null : entries.get(i - 1)))
        <li id="part-${id}" class="part">
          <h2>${told.heading()}</h2>
          <p class="meta">
            @if(!entry.who().isEmpty())
              <b>${VisibleText.clip(entry.who(), 160)}</b> ·
            @endif
            ${place.runId()}
            @if(page.damaged().contains(place.run()))
              <span class="badge stopped">Damaged</span>
            @endif
          </p>
        </li>
      @endif
      <li id="turn-${id}" class="turn ${told.tone().cssClass()}">
        <a href="${view.links().place(place)}">
          <span class="meta">${ReadableNumbers.time(entry.record().time())}</span>
          <span class="badge">${told.state().label}</span>
          <code>${told.shortCall()}</code>
          @if(!told.shortWhy().isEmpty())
            <b>${told.shortWhy()}</b>
          @endif
        </a>
      </li>
    @endfor
  </ol>
  <p id="pages" class="crumbs">
    @if(page.earlier() > 0)
      <a href="${view.firstPage()}">← From the start</a>
    @endif
    @if(page.next() != null)
      <a class="onward" href="${view.pageAfter(page.next())}">Later records →</a>
    @endif
  </p>
</div>
