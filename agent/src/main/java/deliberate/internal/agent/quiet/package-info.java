/** Keeps the jar's libraries out of the host's logging. */
@NullMarked
package deliberate.internal.agent.quiet;

import org.jspecify.annotations.NullMarked;
