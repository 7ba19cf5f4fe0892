/** How a decision is planned, judged, governed, stored and carried out. */
@NullMarked
package deliberate.internal.decision;

import org.jspecify.annotations.NullMarked;
