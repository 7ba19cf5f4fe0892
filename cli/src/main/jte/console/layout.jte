@import deliberate.internal.console.http.Tab
@import deliberate.internal.text.ReadableNumbers
@param deliberate.internal.console.http.ConsoleExchange exchange
@param deliberate.internal.console.PageLayout.View view
@param gg.jte.Content body
<%-- live.js keeps up each element that has an id and data-frame here, or data-live in the body. --%>
!{var state = view.state();}
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${view.titlePrefix()}${view.title()} · Deliberate</title>
  <link rel="icon" href="/assets/icon.svg">
  <link rel="stylesheet" href="/assets/console.css">
  <script src="/assets/console.js" defer></script>
</head>
<body class="${state.outage() == null ? null : "stale"}"
      data-address="${exchange.address()}" data-source="${exchange.source()}" data-stamp="${view.stamp()}"
      data-user="${exchange.user() == null ? null : exchange.signedIn().name()}"
      data-user-unknown="${exchange.isUserUnknown() ? "true" : null}"
      data-outage="${state.outage() == null ? null : "true"}" data-behind="${view.behind() ? "true" : null}"
      data-title-prefix="${view.titlePrefix()}">
<a class="skip" href="#main">Skip to content</a>
<header class="top">
  <div>
    <a class="brand" href="/"><img src="/assets/icon.svg" alt="">Deliberate</a>
    <nav aria-label="Pages">
      @for(var tab : view.tabs())
        <a href="${tab.path}" aria-current="${tab == exchange.tab() ? "page" : "false"}">
          ${tab.label}
          @if(tab == Tab.APPROVALS)
            <span id="waiting" class="count" data-frame>${view.waiting()}</span>
          @endif
        </a>
      @endfor
    </nav>
    <div class="who">
      <span id="link" role="status"></span>
      <div id="who" data-frame>
        @if(exchange.user() != null)
          <b title="${exchange.isApprover() ? "approver" : "viewer"}">${exchange.signedIn().name()}</b>
          <form method="post" action="/signout">
            @template.console.csrf(exchange)
            <button class="plain">Sign out</button>
          </form>
        @elseif(!exchange.isUserUnknown())
          <a href="${exchange.signInPath()}">Sign in</a>
        @endif
      </div>
    </div>
  </div>
</header>
<%-- Shown at the foot of the window, where it is always in view and pushes nothing down. --%>
<aside class="notices" aria-label="Notices" aria-live="polite">
  <button id="show-new" class="primary" hidden></button>
  <p id="refusal" class="alert stopped" hidden><b></b> <span></span> <button class="plain">Dismiss</button></p>
  <p id="trouble" class="alert held" hidden><span></span> <a href="${exchange.signInPath()}" hidden></a></p>
  <div id="alerts" data-frame>
    @if(state.outage() != null)
      <p id="outage" class="alert held">
        <b>It is not known which calls are held or halted:</b> ${state.outage()}
      </p>
    @endif
    @if(state.halt() == null && !state.narrow().isEmpty())
      <p id="some-halted" class="alert held">
        <b>Some calls are refused.</b>
        <a href="/halt">See ${ReadableNumbers.count(state.narrow().size(), "halt")}</a>
      </p>
    @endif
    @if(state.halt() != null)
      <p id="all-halted" class="alert halted">
        <b>Every call is refused.</b> @template.console.haltedBy(state.halt(), 160)
      </p>
    @endif
  </div>
</aside>
<main id="main">${body}</main>
</body>
</html>
