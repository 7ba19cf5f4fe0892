package deliberate.decision;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes an interface's method a decision; {@link Decisions#implement} supplies the code. The method
 * takes the state, and returns a {@link DecisionResult} of an enum or of {@code String}.
 *
 * <pre>{@code
 * interface Incidents {
 *   @Decision(name = "incident-remediation", execute = true)
 *   DecisionResult<Remedy> remedy(Incident incident);
 * }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Decision {
  /** A definition's name. */
  String name() default "";

  String objective() default "";

  /** For a result of {@code String} with no definition. */
  String[] choices() default {};

  /** At most one; with none, the definition's. */
  Risk[] risk() default {};

  Strategy strategy() default Strategy.AUTO;

  String provider() default "";

  boolean execute() default false;
}
