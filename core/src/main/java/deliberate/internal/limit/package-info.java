/** The totals that limits count, in the store or in a run. */
@NullMarked
package deliberate.internal.limit;

import org.jspecify.annotations.NullMarked;
