/** Builds {@code deliberate.jar}. It is not shipped. */
@NullMarked
package deliberate.internal.agent.packaging;

import org.jspecify.annotations.NullMarked;
