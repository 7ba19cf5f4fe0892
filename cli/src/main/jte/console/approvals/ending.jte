@param deliberate.internal.console.ApprovalCard card
!{var ending = card.ending();}
<div class="ending">
  @if(ending.answer() != null)
    <p><b>${ending.answer()}</b></p>
  @endif
  @if(ending.reason() != null)
    <p>Their reason: <q>${ending.reason()}</q></p>
  @endif
  @if(ending.choice() != null)
    <p>${ending.choice()}</p>
  @endif
  <p>${ending.consequence()}</p>
</div>
