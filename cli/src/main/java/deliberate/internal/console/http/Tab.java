package deliberate.internal.console.http;

/** The links in the header, in their order. */
public enum Tab {
  RUNS("Runs", "/"),
  APPROVALS("Approvals", "/approvals"),
  DECISIONS("Decisions", "/decisions"),
  FLEET("Fleet", "/fleet"),
  LEDGER("Ledger", "/ledger"),
  HALT("Halt", "/halt");

  public final String label;
  public final String path;

  Tab(String label, String path) {
    this.label = label;
    this.path = path;
  }
}
