@import deliberate.internal.text.ReadableNumbers
@param deliberate.internal.story.CallStory story
@param deliberate.internal.replay.ReplayLinks links
@param deliberate.internal.story.StoryStep.Place here
<div class="story">
  @if(story.warning() != null)
    <p class="doubt stopped">${story.warning()}.</p>
  @endif
  <ol>
    @for(var step : story.steps())
      !{var link = links.place(step.place());}
      <li class="${story.doubts().containsKey(step.place().run()) ? "stopped" : step.state().tone.cssClass()}">
        <b>${step.brief()}</b>
        @if(step.note() != null)
          <p>${step.note()}</p>
        @endif
        <p class="meta">
          ${ReadableNumbers.time(step.time())} UTC ·
          @if(step.place().equals(here))
            this record
          @elseif(!step.isRecorded())
            from the store, since no record of it was found
          @elseif(link == null)
            ${step.place().runId()}${links.unlinked()}
          @else
            <a href="${link}">See the ${step.noun()}</a>
          @endif
        </p>
      </li>
    @endfor
    @if(story.ending() != null)
      <li class="sequel unknown">${story.ending()}.</li>
    @endif
  </ol>
</div>
