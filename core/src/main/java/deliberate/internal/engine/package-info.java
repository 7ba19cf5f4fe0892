/** The parts put together, and the API on top of them. */
@NullMarked
package deliberate.internal.engine;

import org.jspecify.annotations.NullMarked;
