@param deliberate.internal.console.SignInPages.View view
<section class="card narrow">
  <h1>Sign in</h1>
  @if(view.local())
    <p class="note">Open the link that the console printed when it started, or paste it here.</p>
  @else
    <p class="note">Paste your token. Answers that you give will carry your name.</p>
  @endif
  @if(!view.complaint().isEmpty())
    <p class="callout stopped" role="alert">${view.complaint()}</p>
  @endif
  <form method="post" action="/signin" class="stack">
    <input type="hidden" name="next" value="${view.next()}">
    <label>Token<input type="password" name="token" autocomplete="current-password" required autofocus></label>
    <button class="primary">Sign in</button>
  </form>
</section>
