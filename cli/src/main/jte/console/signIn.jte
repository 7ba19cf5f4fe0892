@import deliberate.internal.html.Templates
@param deliberate.internal.console.SignInPages.View view
<section class="card narrow">
  <h1>Sign in</h1>
  @if(view.local())
    <p class="note">Open the link that the console printed when it started, or paste it here.</p>
  @elseif(view.provider())
    <p class="note">Answers that you give will carry your name.</p>
  @else
    <p class="note">Paste your token. Answers that you give will carry your name.</p>
  @endif
  @if(!view.complaint().isEmpty())
    <p class="callout stopped" role="alert">${view.complaint()}</p>
  @endif
  @if(view.provider())
    <%-- A link, since the content security policy lets no form lead to another site. --%>
    <p class="stack"><a class="button primary" href="/signin/oidc?next=${Templates.segment(view.next())}">Use your company account</a></p>
  @endif
  @if(view.tokens() || !view.provider())
    <form method="post" action="/signin" class="stack">
      <input type="hidden" name="next" value="${view.next()}">
      <label>Token<input type="password" name="token" autocomplete="current-password" required autofocus="${!view.provider()}"></label>
      <button class="${view.provider() ? "" : "primary"}">Sign in</button>
    </form>
  @endif
</section>
