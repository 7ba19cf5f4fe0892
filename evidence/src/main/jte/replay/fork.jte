@import deliberate.internal.record.RecordField
@import deliberate.internal.replay.RecordDescription
@param deliberate.internal.replay.ReplayPage page
@param deliberate.internal.story.StoryStep.Place place
@param deliberate.internal.replay.ToldCall told
!{var fork = told.line();}
!{var conversation = page.links().conversation(place.run(), fork.text(RecordField.CONVERSATION));}
<li id="fork-${place.fork()}" class="fork ${told.tone().cssClass()}">
  <details open="${fork.isBlocked() || told.story() != null}">
    <summary>
      <span class="n">#${place.fork()}</span>
      <span class="badge">${told.state().label}</span><code>${told.shortCall()}</code>
      @if(!told.shortWhy().isEmpty())
        <b>${told.shortWhy()}</b>
      @endif
    </summary>
    @if(fork.has(RecordField.DECISION))
      <%-- A decision's page links here, and the browser unfolds the fork. --%>
      <div id="${fork.text(RecordField.DECISION_ID)}" class="anchor"></div>
    @endif
    @if(told.story() != null)
      @template.replay.story(told.story(), page.links(), place)
    @endif
    <div class="paths">
      <div class="chosen">
        <h3>Chosen</h3>
        <p><code>${fork.has(RecordField.ARGUMENTS) ? fork.text(RecordField.TOOL, fork.action()) : fork.call()}</code></p>
        @template.replay.facts("arguments", RecordDescription.arguments(fork.text(RecordField.ARGUMENTS)))
        @if(fork.has(RecordField.JUDGED_ARGUMENTS))
          <h3>As the tool's types read them</h3>
          @template.replay.facts("arguments", RecordDescription.arguments(fork.text(RecordField.JUDGED_ARGUMENTS)))
        @endif
      </div>
      <div>
        <h3>Ruled out</h3>
        @for(var alternative : fork.items(RecordField.ALTERNATIVES))
          @template.replay.alternative(alternative)
        @else
          <p class="meta">None recorded.</p>
        @endfor
      </div>
    </div>
    @if(!fork.text(RecordField.REASONING, "").isBlank())
      <h3>Reasoning, self-reported</h3>
      <blockquote>${fork.text(RecordField.REASONING)}</blockquote>
    @endif
    @template.replay.facts("facts", RecordDescription.findings(told))
    @if(page.links().decision(fork) != null)
      <p><a href="${page.links().decision(fork)}">How this decision was made</a></p>
    @endif
    <details class="more">
      <summary>Who, when and where</summary>
      @template.replay.facts("facts", RecordDescription.circumstances(fork))
      @if(conversation != null && page.conversations().size() > 1)
        <a href="${conversation}">This call's whole conversation</a>
      @endif
    </details>
  </details>
</li>
