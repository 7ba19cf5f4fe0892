@param deliberate.internal.replay.TimelineEntry entry
@param deliberate.internal.replay.ReplayLinks links
!{var line = entry.place().line();}
!{var raw = links.rawLine(entry.place().run(), line);}
<li id="damage-${line}" class="damage stopped">
  <b>${entry.damage()}</b>
  @for(var problem : entry.problems())
    <p>${problem}</p>
  @endfor
  @if(!entry.excerpt().isEmpty())
    <p><code>${entry.excerpt()}</code></p>
  @endif
  @if(raw != null)
    <a href="${raw}">See line ${line} in the raw records</a>
  @endif
</li>
