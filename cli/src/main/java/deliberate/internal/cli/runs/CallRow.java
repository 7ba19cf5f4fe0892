package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.pad;
import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.cli.command.Terminal;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.json.Json;
import deliberate.internal.record.CallState;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunLine;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.replay.ToldCall;
import deliberate.internal.story.CallStory;
import deliberate.internal.story.StoryStep;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * A call in the terminal. One that did not run is marked in the margin, so colour is not needed.
 *
 * @param lead what comes before its state, such as its number
 */
record CallRow(Terminal terminal, String lead) {
  private static final int STATE_WIDTH = 10;
  private static final int MAX_NOTE = 240;

  /** The line as it is stored, with the call's story as one more field if it has one. */
  static String json(RunLine line, ToldCall told) {
    String text = new String(line.bytes(), UTF_8).replace('\t', ' ').replace('\r', ' ');
    CallStory story = told.story();
    return story == null
        ? text
        : text.substring(0, text.lastIndexOf('}')) + ",\"story\":" + Json.write(story.json()) + "}";
  }

  static String confidence(ParsedRecord of, RecordField field) {
    return of.has(field) ? "  conf " + ReadableNumbers.fraction(of.number(field)) : "";
  }

  void print(ToldCall told) {
    print(told, told.shortWhy().isEmpty() ? List.of() : List.of(told.shortWhy()));
  }

  /** With each step of its story on a line, and the run that holds that step. */
  void printWithStory(StoryStep.Place place, ToldCall told) {
    CallStory story = told.story();
    if (story == null
        || (story.steps().size() == 1 && told.state() == CallState.HELD)
        || story.steps().stream().noneMatch(step -> step.place().equals(place))) {
      print(told);
      return;
    }
    List<String> notes = new ArrayList<>();
    if (story.warning() != null) {
      notes.add(story.warning());
    }
    for (StoryStep step : story.steps()) {
      String run = step.place().run().equals(place.run()) ? "" : "  (" + step.place().runId() + ")";
      notes.add(VisibleText.clip(step.sentence(), MAX_NOTE) + run);
    }
    notes.add(Objects.requireNonNullElse(story.ending(), ""));
    notes.add(VisibleText.clip(RecordDescription.asides(told.line()), MAX_NOTE));
    notes.removeIf(String::isEmpty);
    print(told, notes);
  }

  private void print(ToldCall told, List<String> notes) {
    TextStyle style = TextStyle.of(told.tone());
    String margin = told.line().isBlocked() ? terminal.paint(style, "! ") : "  ";
    String state = pad(told.state().label.toUpperCase(Locale.ROOT), STATE_WIDTH);
    String confidence = confidence(told.line(), RecordField.CONFIDENCE_VALUE);
    terminal.painted(
        margin
            + lead
            + terminal.paint(style, state)
            + told.shortCall()
            + (confidence.isEmpty() ? "" : terminal.paint(TextStyle.FAINT, confidence)));
    for (String note : notes) {
      terminal.painted(
          margin + " ".repeat(lead.length() + STATE_WIDTH) + terminal.paint(style, note));
    }
  }
}
