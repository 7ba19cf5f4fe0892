package deliberate.internal.store;

/** What became of {@link Store#countAndChangeIf}. Unless it was made, nothing has changed. */
public enum ChangeResult {
  MADE,
  /** The document was not as it was last seen. */
  OVERTAKEN,
  /** The count could not be made in the same step, as when a limit is reached. */
  UNCOUNTED
}
