@import deliberate.internal.text.ReadableNumbers
@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.PageLayout.View view
@param gg.jte.Content body
<%-- As the store changes, console.js refreshes each element that has an id and data-live. --%>
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${view.title()}</title>
  <link rel="icon" href="/assets/icon.svg">
  <link rel="stylesheet" href="/assets/console.css">
  <script src="/assets/console.js" defer></script>
</head>
<body data-stamp="${view.stamp()}">
<a class="skip" href="#main">Skip to content</a>
<header class="top">
  <div>
    <a class="brand" href="/"><img src="/assets/icon.svg" alt="">Deliberate</a>
    <nav id="tabs" data-live aria-label="Pages">
      @for(var tab : view.tabs())
        <a href="${tab.path}" aria-current="${tab.equals(exchange.tab()) ? "page" : "false"}">
          ${tab.label}
          @if(view.countOn(tab) > 0)
            <span class="count">${view.countOn(tab)}</span>
          @endif
        </a>
      @endfor
    </nav>
    <div class="who">
      <span id="link" role="status"></span>
      @if(exchange.user() == null)
        <a href="${exchange.signInPath()}">Sign in</a>
      @else
        <b title="${exchange.isApprover() ? "approver" : "viewer"}">${exchange.signedIn().name()}</b>
        <form method="post" action="/signout">
          @template.console.csrf(exchange)
          <button class="plain">Sign out</button>
        </form>
      @endif
    </div>
  </div>
</header>
<div id="alerts" data-live aria-live="polite">
  !{var halt = view.state().halt();}
  @if(halt != null)
    <p class="alert stopped">
      <b>Every call is refused.</b> Halted by ${halt.by()} at ${ReadableNumbers.time(halt.at())}
      UTC${halt.reason() == null ? "" : ": " + halt.reason()}
    </p>
  @endif
  @if(!view.state().narrow().isEmpty())
    <p class="alert held">
      <b>Some calls are refused.</b>
      <a href="/halt">See ${ReadableNumbers.count(view.state().narrow().size(), "halt")}</a>
    </p>
  @endif
  @if(view.state().outage() != null)
    <p class="alert held"><b>Approvals and the halt switch cannot be read:</b> ${view.state().outage()}</p>
  @endif
</div>
<main id="main">${body}</main>
</body>
</html>
