package deliberate.internal.console;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.ErrorPageException;
import deliberate.internal.console.runs.ConsoleLinks;
import deliberate.internal.console.runs.ConsoleStories;
import deliberate.internal.html.Templates;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.ConversationLines;
import deliberate.internal.replay.ConversationLines.Position;
import deliberate.internal.story.CallStories;
import java.io.IOException;

/** One conversation, across its runs and agents. */
public record ConversationPage(RunSource runs, ConsoleStories stories) {
  private static final int PAGE = 100;

  /**
   * One page of it.
   *
   * @param id empty for a run that names no conversation
   * @param isCurrent whether the index knows every run
   */
  public record View(
      String id,
      String firstPage,
      ConversationLines.Page page,
      boolean isCurrent,
      CallStories stories,
      ConsoleLinks links) {
    public String pageAfter(Position position) {
      return firstPage + "&after=" + Templates.segment(position.text());
    }
  }

  void show(ConsoleExchange exchange) throws IOException {
    String id = exchange.field("id");
    String run = exchange.field("run");
    Position after = Position.parse(exchange.field("after"));
    if ((id + run).isEmpty() || (after == null && !exchange.field("after").isEmpty())) {
      throw new ErrorPageException(
          400, "This address is not whole", "Open a run, and choose \"Whole conversation\".");
    }
    boolean isCurrent = stories.isCurrent();
    CallStories joined = stories.open();
    ConversationLines lines =
        id.isEmpty()
            ? ConversationLines.around(runs, RunPages.fileName(run), joined)
            : ConversationLines.withId(runs, stories.runsOfConversation(id), id);
    ConsoleLinks links = ConsoleLinks.keepingFilters(exchange);
    var view =
        new View(
            id, links.conversation(run, id), lines.page(after, PAGE), isCurrent, joined, links);
    exchange.page("Conversation", "console/conversation.jte", view);
  }
}
