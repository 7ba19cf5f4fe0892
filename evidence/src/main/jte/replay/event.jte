@import deliberate.internal.replay.RecordDescription
@param deliberate.internal.replay.ReplayPage page
@param deliberate.internal.story.StoryStep.Place place
@param deliberate.internal.replay.ToldCall told
@if(told.story() != null)
  <li id="${place.anchor()}" class="fork ${told.tone().cssClass()}">
    <p class="answered"><span class="badge">${told.state().label}</span> <code>${told.shortCall()}</code></p>
    @template.replay.story(told.story(), page.links(), place)
  </li>
@elseif(told.line().isSeal())
  <li id="${place.anchor()}" class="event ${told.tone().cssClass()}">${page.summary().ending(told.line())}</li>
@else
  <li id="${place.anchor()}" class="event">${RecordDescription.event(told.line())}</li>
@endif
