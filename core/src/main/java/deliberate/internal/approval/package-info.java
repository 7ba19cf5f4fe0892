/** Held calls, and the answers to them. */
@NullMarked
package deliberate.internal.approval;

import org.jspecify.annotations.NullMarked;
