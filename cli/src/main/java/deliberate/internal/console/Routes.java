package deliberate.internal.console;

import static deliberate.internal.console.http.Route.get;
import static deliberate.internal.console.http.Route.post;

import deliberate.decision.Decisions;
import deliberate.internal.approval.Approvers;
import deliberate.internal.console.decisions.DecisionPages;
import deliberate.internal.console.decisions.LabPage;
import deliberate.internal.console.http.ErrorPageException;
import deliberate.internal.console.http.Route;
import deliberate.internal.console.http.Route.Access;
import deliberate.internal.console.http.Tab;
import deliberate.internal.console.oidc.SingleSignOn;
import deliberate.internal.console.runs.ConsoleStories;
import deliberate.internal.console.runs.RunListPage;
import deliberate.internal.html.StyleSheet;
import deliberate.internal.link.EngineLink;
import deliberate.internal.record.RunSource;
import deliberate.internal.slack.SlackApp;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every address of the console, and the page that answers it. */
final class Routes {
  private static final String[] STYLE_SHEETS = {
    "console.css", "runs.css", "inbox.css", "cards.css", "decisions.css", "conversation.css"
  };

  private static final String[] SCRIPTS = {
    "patch.js", "steady.js", "live.js", "forms.js", "console.js"
  };

  private Routes() {}

  static List<Route> of(
      ConsoleParts parts,
      RunSource runs,
      PageStatus status,
      SignInPages signIn,
      @Nullable SingleSignOn singleSignOn) {
    var stories = new ConsoleStories(runs, status.watcher(), parts.inbox());
    var list = new RunListPage(stories);
    var run = new RunPages(runs, stories);
    var approvers = new Approvers(parts.inbox(), () -> parts.config().console());
    var approvals = new ApprovalPages(parts.inbox(), approvers, stories);
    Decisions runtime = EngineLink.using(parts.api(), Decisions.builder()::build);
    var decisions = new DecisionPages(runtime, parts.inbox(), stories);
    var lab = LabPage.of(runtime.lab(), parts.inForce());
    var halt = new HaltPage(parts.halts(), parts.storeLocation(), parts.notices()::say);
    return List.of(
        get("/", list::show).under(Tab.RUNS),
        get(RunPages.REPLAY + "([^/]+)", run::replay),
        get("/raw/([^/]+)", run::raw),
        get("/lines/([^/]+)", run::lines),
        get("/conversation", new ConversationPage(runs, stories)::show),
        get("/approvals", approvals::list).under(Tab.APPROVALS),
        get("/approvals/([^/]+)", approvals::one).under(Tab.APPROVALS),
        post("/approvals/([^/]+)/(approve|reject)", approvals::answer).under(Tab.APPROVALS),
        post(SlackButtons.PATH, slackButtons(parts, approvers, singleSignOn)).openTo(Access.ANYONE),
        get("/decisions", decisions::history).under(Tab.DECISIONS),
        get("/decisions/lab", lab::show).under(Tab.DECISIONS),
        post("/decisions/lab", lab::show)
            .openTo(Access.READER)
            .taking(LabPage.MAX_FORM_BYTES)
            .under(Tab.DECISIONS),
        get("/decisions/(dec_\\w+)", decisions::one).under(Tab.DECISIONS),
        post("/decisions/(dec_\\w+)/evaluate", decisions::evaluate).under(Tab.DECISIONS),
        get("/fleet", new FleetPage(parts.inventory())::show).under(Tab.FLEET),
        get("/ledger", new LedgerPage(parts.ledger())::show).under(Tab.LEDGER),
        get("/halt", halt::show).under(Tab.HALT),
        post("/halt", halt::halt).under(Tab.HALT),
        get("/halt/resume", halt::confirm).under(Tab.HALT),
        post("/unhalt", halt::resume).under(Tab.HALT),
        get("/signin", signIn::open).openTo(Access.ANYONE),
        post("/signin", signIn::signIn).openTo(Access.ANYONE),
        post("/signout", signIn::signOut).openTo(Access.SIGNED_IN),
        get("/live", status::live),
        get("/live/frame", status::frame).openTo(Access.ANYONE),
        asset("console.css", "text/css", StyleSheet.TEXT + joined(STYLE_SHEETS)),
        asset("console.js", "text/javascript", joined(SCRIPTS)),
        asset("icon.svg", "image/svg+xml", joined("icon.svg")));
  }

  /** Slack's signature takes the place of a sign-in. */
  private static Route.Handler slackButtons(
      ConsoleParts parts, Approvers approvers, @Nullable SingleSignOn singleSignOn) {
    SlackApp slack = parts.slack();
    if (slack == null) {
      return exchange -> {
        throw new ErrorPageException(
            404, "Slack is not set up", "Add approvals.slack to the console's config.");
      };
    }
    var members = new SlackMembers(slack, parts.inForce(), singleSignOn);
    return new SlackButtons(slack, members, approvers, parts.notices())::take;
  }

  private static String joined(String... files) {
    return Stream.of(files)
        .map(name -> StyleSheet.read("/deliberate/console/" + name))
        .collect(Collectors.joining());
  }

  private static Route asset(String name, String type, String text) {
    return get("/assets/" + name, exchange -> exchange.send(type, text)).openTo(Access.ANYONE);
  }
}
