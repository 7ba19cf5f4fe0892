/** A tool's call and its result, in the one form that the gate knows. */
@NullMarked
package deliberate.internal.call;

import org.jspecify.annotations.NullMarked;
