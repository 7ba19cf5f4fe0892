/** The gate's steps, and what they know of a call. */
@NullMarked
package deliberate.internal.gate.step;

import org.jspecify.annotations.NullMarked;
