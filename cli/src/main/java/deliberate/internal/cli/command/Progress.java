package deliberate.internal.cli.command;

import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;

/** Says on stderr how far a long job has come. A short one says nothing. */
public final class Progress implements DoubleConsumer {
  private static final long PAUSE = TimeUnit.SECONDS.toNanos(2);
  private static final int STEP_PERCENT = 5;

  private final Terminal terminal;
  private final String doing;
  private final long started = System.nanoTime();
  private long shownAt = started;
  private int shownPercent = -STEP_PERCENT;

  public Progress(Terminal terminal, String doing) {
    this.terminal = terminal;
    this.doing = doing;
  }

  @Override
  public void accept(double done) {
    long now = System.nanoTime();
    int percent = (int) (done * 100);
    if (now - shownAt >= PAUSE && percent >= shownPercent + STEP_PERCENT && done > 0) {
      shownAt = now;
      shownPercent = percent;
      long left = TimeUnit.NANOSECONDS.toSeconds((long) ((now - started) * (1 - done) / done));
      String estimate = percent < STEP_PERCENT ? "" : ", about " + left + " s left";
      terminal.notice(doing + ", " + percent + "% done" + estimate);
    }
  }
}
