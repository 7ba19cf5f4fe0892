package deliberate.internal.mcp;

/** The client of a held call. Once it has left, a yes must not run the call. */
public interface WaitingClient {
  /** Asked as the call begins to wait, and then several times a second. */
  boolean stillWaits();

  /** Asked once more before a call that has waited runs, and may take longer to make sure. */
  default boolean confirm() {
    return stillWaits();
  }

  /** A client that waits only while both say so. This one is asked first. */
  default WaitingClient and(WaitingClient other) {
    WaitingClient first = this;
    return new WaitingClient() {
      @Override
      public boolean stillWaits() {
        return first.stillWaits() && other.stillWaits();
      }

      @Override
      public boolean confirm() {
        return first.confirm() && other.confirm();
      }
    };
  }
}
