@import deliberate.internal.text.VisibleText
@param deliberate.internal.replay.ReplayPage page
!{var name = page.run().name();}
!{var ids = page.conversations();}
@if(page.links().conversation(name, null) != null)
  @if(ids.size() <= 1)
    <a href="${page.links().conversation(name, ids.stream().findFirst().orElse(null))}">Whole conversation</a>
  @else
    @for(var id : ids.stream().limit(3).toList())
      <a href="${page.links().conversation(name, id)}">Conversation ${VisibleText.clip(id, 24)}</a>
    @endfor
  @endif
@endif
