@import deliberate.internal.console.ApprovalCard
@param ApprovalCard card
!{var account = card.account();}
!{var ending = account.ending();}
<div class="ending">
  @if(ending.answer() != null)
    <p>
      <b>${ending.answer()}</b>
      @if(account.answer() != null)
        <a href="${ApprovalCard.pathOf(account.answer())}">The answer's run</a>
      @endif
    </p>
  @endif
  @if(ending.reason() != null)
    <p>Their reason: <q>${ending.reason()}</q></p>
  @endif
  @if(ending.choice() != null)
    <p>${ending.choice()}</p>
  @endif
  <p>
    ${ending.consequence()}
    @if(account.lapse() != null)
      <a href="${ApprovalCard.pathOf(account.lapse())}">Its record</a>
    @endif
  </p>
  @if(account.outcome() != null)
    <p class="outcome">
      <b>${account.outcome()}</b>
      @if(account.sequel() != null)
        <a href="${ApprovalCard.pathOf(account.sequel())}">The execution's run</a>
      @endif
    </p>
  @endif
  @if(account.story().warning() != null)
    <p><b>${account.story().warning()}.</b></p>
  @endif
</div>
