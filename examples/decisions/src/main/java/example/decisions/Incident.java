package example.decisions;

/** The state of a service in trouble. */
public record Incident(double errorRate, double previousErrorRate, int deploymentAgeMinutes) {
  static final Incident BAD_DEPLOYMENT = new Incident(0.38, 0.01, 4);
}
