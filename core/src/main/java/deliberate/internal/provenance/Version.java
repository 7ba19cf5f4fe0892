package deliberate.internal.provenance;

/** The product's version. A test holds it to the pom's. */
public final class Version {
  public static final String NUMBER = "0.1.0";

  private Version() {}
}
