package deliberate.internal.check;

/** How far a run's lines vouch for each other. */
public enum RunIntegrity {
  SIGNED("signed", "The chain holds, and the seal is signed"),
  SEALED("sealed", "The chain holds, and the run is sealed"),
  OPEN("open", "The chain holds so far, but the run is not sealed"),
  UNCHAINED("unchained", "The file has no chain, so a change would not show"),
  BROKEN("broken", "The chain is broken: the file was changed after it was written");

  private final String word;
  private final String sentence;

  RunIntegrity(String word, String sentence) {
    this.word = word;
    this.sentence = sentence;
  }

  public String word() {
    return word;
  }

  public String sentence() {
    return sentence;
  }
}
