package deliberate.internal.agent.weave;

/**
 * The releases of a framework that its hooks fit.
 *
 * @param artifact the Maven {@code group:artifact} whose version counts
 * @param oldest the first release that is supported, such as {@code 1.11.0}
 * @param newestTested the last release that the contract test has passed on
 */
public record SupportedVersions(String artifact, String oldest, String newestTested) {
  String pomProperties() {
    return "META-INF/maven/" + artifact.replace(':', '/') + "/pom.properties";
  }
}
