package deliberate.internal.console.runs;

import deliberate.api.Approval;
import deliberate.internal.approval.ApprovalEnding;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.index.RunQuery;
import deliberate.internal.index.RunTerms;
import deliberate.internal.record.RunSource;
import deliberate.internal.story.CallStories;
import deliberate.internal.story.StoryLookup;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a call's story in the console's index and its store. */
public record ConsoleStories(RunSource runs, RunWatcher watcher, ApprovalInbox inbox)
    implements StoryLookup {
  /** For one page. */
  public CallStories open() {
    return new CallStories(runs, this);
  }

  @Override
  public List<String> runsWith(String key) throws IOException {
    return runsWith(RunTerms.Field.STORY, key);
  }

  public List<String> runsOfConversation(String id) throws IOException {
    return runsWith(RunTerms.Field.CONVERSATION, id);
  }

  @Override
  public boolean isCurrent() {
    RunWatcher.Status status = watcher.status();
    return !status.behind() && status.outage() == null;
  }

  @Override
  public @Nullable ApprovalEnding stored(String approvalId) {
    Approval approval = inbox.find(approvalId);
    if (approval == null || approval.state() == Approval.State.PENDING) {
      return null;
    }
    return new ApprovalEnding(approval, inbox.progress(approvalId));
  }

  private List<String> runsWith(RunTerms.Field field, String value) throws IOException {
    return watcher.index().all(new RunQuery(new RunTerms().add(field, value), null, null));
  }
}
