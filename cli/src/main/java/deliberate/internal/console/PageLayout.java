package deliberate.internal.console;

import deliberate.internal.config.ConsoleConfig;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.PageGroup;
import deliberate.internal.halt.HaltSwitch.Halt;
import deliberate.internal.replay.Html;
import deliberate.internal.text.ReadableNumbers;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** What stands around every page. To someone who may not read, it tells nothing. */
record PageLayout(List<PageGroup.Tab> tabs, PageStatus status) implements ConsoleExchange.Layout {
  @Override
  public void write(ConsoleExchange exchange, Html html, String title, ConsoleExchange.Body body)
      throws IOException {
    PageStatus.State state =
        exchange.mayRead() ? status.state() : new PageStatus.State(List.of(), null, null);
    boolean live = exchange.mayRead() && !exchange.isChange();
    html.add(
        """
        <!doctype html>
        <html lang="en"><head><meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>{}{} · Deliberate</title>
        <link rel="icon" href="/assets/icon.svg">
        <link rel="stylesheet" href="/assets/console.css">
        <script src="/assets/console.js" defer></script></head>
        <body data-stamp="{}"><a class="skip" href="#main">Skip to content</a>
        <header class="top"><div><a class="brand" href="/"><img src="/assets/icon.svg" alt="">\
        Deliberate</a><nav id="tabs" data-live aria-label="Pages">""",
        state.pending().isEmpty() ? "" : "(" + state.pending().size() + ") ",
        title,
        live ? status.stamp(state, exchange.rawPath()) : "");
    for (PageGroup.Tab tab : exchange.mayRead() ? tabs : List.<PageGroup.Tab>of()) {
      html.add(
          "<a href=\"{}\" aria-current=\"{}\">{}",
          tab.path(),
          tab.equals(exchange.tab()) ? "page" : "false",
          tab.label());
      if (tab.equals(ApprovalPages.TAB) && !state.pending().isEmpty()) {
        html.add(" <span class=\"count\">{}</span>", state.pending().size());
      }
      html.add("</a>");
    }
    html.add("</nav><div class=\"who\"><span id=\"link\" role=\"status\"></span>");
    account(exchange, html);
    html.add("</div></div></header><div id=\"alerts\" data-live aria-live=\"polite\">");
    alerts(state, html);
    html.add("</div><main id=\"main\">\n");
    body.write(html);
    html.end();
  }

  private static void account(ConsoleExchange exchange, Html html) throws IOException {
    ConsoleConfig.User user = exchange.user();
    if (user == null) {
      html.add("<a href=\"{}\">Sign in</a>", exchange.signInPath());
      return;
    }
    html.add("<b title=\"{}\">{}</b>", user.role().name().toLowerCase(Locale.ROOT), user.name());
    exchange.beginForm(html, "/signout", "");
    html.add("<button class=\"plain\">Sign out</button></form>");
  }

  private static void alerts(PageStatus.State state, Html html) throws IOException {
    Halt halt = state.halt();
    if (halt != null) {
      html.add(
          "<p class=\"alert stopped\"><b>Every call is refused.</b> Halted by {} at {} UTC{}</p>",
          halt.by(),
          ReadableNumbers.time(halt.at()),
          halt.reason() == null ? "" : ": " + halt.reason());
    }
    if (state.outage() != null) {
      html.add(
          "<p class=\"alert held\"><b>Approvals and the halt switch cannot be read:</b> {}</p>",
          state.outage());
    }
  }
}
