package deliberate.internal.replay;

import deliberate.internal.record.ParsedRecord;
import deliberate.internal.story.StoryStep;
import org.jspecify.annotations.Nullable;

/** Where a replay's links lead. Each is null where there is no such page. */
public interface ReplayLinks {
  /** The replay of the run in this file; empty for the page that is being written. */
  @Nullable String run(String name);

  /** What to say beside a run that has no link. */
  default String unlinked() {
    return "";
  }

  default @Nullable String rawLine(String name, long line) {
    return null;
  }

  /** With no id, the run and what followed from its holds. */
  default @Nullable String conversation(String name, @Nullable String id) {
    return null;
  }

  /** The page of the bounded decision that this fork is part of. */
  default @Nullable String decision(ParsedRecord fork) {
    return null;
  }

  default @Nullable String place(StoryStep.Place place) {
    String page = run(place.run());
    return page == null ? null : page + "#" + place.anchor();
  }

  /** For a page that stands alone. */
  static ReplayLinks within(String own) {
    return name -> name.equals(own) ? "" : null;
  }
}
