package deliberate.internal.run;

import deliberate.api.Outcome;
import deliberate.api.Principal;
import deliberate.internal.journal.RunLog;
import deliberate.internal.limit.RunTotals;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run: its lines, what the API has said of it, and the calls that it is waiting for. */
public final class RunState {
  private static final int MAX_AWAITING = 16;

  /** What began a run. */
  public enum Origin {
    API,
    INVOCATION,
    PROCESS
  }

  /** What the rules remember of calls that were made here. */
  public interface Memory {
    /** The user is about to get an answer, and may next speak to another replica. */
    void answered(boolean runEnded);
  }

  private final Origin origin;
  private final RunLog log;
  private final ExpectedCalls expectedCalls = new ExpectedCalls();
  private final AskedCalls askedCalls = new AskedCalls();
  private final RunTotals totals = new RunTotals();
  private final Set<Memory> awaitingAnswer = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Memory ownMemory;
  private volatile @Nullable Principal principal;
  private volatile @Nullable String conversation;
  private volatile @Nullable String unguardedTool;
  private volatile boolean idsArePerUser;
  private volatile boolean hasHistory;
  private volatile boolean ended;
  private volatile boolean shared;
  private volatile @Nullable String resumes;

  RunState(Origin origin, RunLog log) {
    this.origin = origin;
    this.log = log;
  }

  public Origin origin() {
    return origin;
  }

  /** Whether callers who cannot be told apart work in it. */
  public boolean isShared() {
    return shared || origin == Origin.PROCESS;
  }

  public void setShared(boolean shared) {
    this.shared = shared;
  }

  /** Its id, or that of the run whose held call it resumes. */
  public String firstId() {
    return Objects.requireNonNullElse(resumes, log.id());
  }

  public void setResumes(String runId) {
    resumes = runId;
  }

  public RunLog log() {
    return log;
  }

  public ExpectedCalls expectedCalls() {
    return expectedCalls;
  }

  public AskedCalls askedCalls() {
    return askedCalls;
  }

  /** The latest tool that ran here without passing the gate, if one did. */
  public @Nullable String unguardedTool() {
    return unguardedTool;
  }

  public void setUnguardedTool(String tool) {
    unguardedTool = tool;
  }

  /** Whether the framework lets two users each have a conversation with the same id. */
  boolean idsArePerUser() {
    return idsArePerUser;
  }

  public void setIdsArePerUser(boolean perUser) {
    idsArePerUser = perUser;
  }

  public RunTotals totals() {
    return totals;
  }

  /** What the rules remember, for calls with no conversation. */
  public synchronized Memory ownMemory(Supplier<Memory> create) {
    Memory memory = ownMemory == null ? create.get() : ownMemory;
    ownMemory = memory;
    return memory;
  }

  public void tellWhenAnswered(Memory memory) {
    awaitingAnswer.add(memory);
    if (awaitingAnswer.size() > MAX_AWAITING) {
      answered();
    }
  }

  private void answered() {
    for (Memory memory : List.copyOf(awaitingAnswer)) {
      awaitingAnswer.remove(memory);
      memory.answered(false);
    }
  }

  public void setHasHistory() {
    hasHistory = true;
  }

  public boolean hasHistory() {
    return hasHistory;
  }

  public void setPrincipal(Principal principal) {
    this.principal = principal;
  }

  public void setConversation(String conversation) {
    this.conversation = conversation;
  }

  @Nullable Principal principal() {
    return principal;
  }

  @Nullable String conversation() {
    return conversation;
  }

  public boolean hasEnded() {
    return ended;
  }

  public void end(Outcome outcome) {
    ended = true;
    answered();
    Memory own = ownMemory;
    if (own != null) {
      own.answered(true);
    }
    log.end(outcome);
  }
}
