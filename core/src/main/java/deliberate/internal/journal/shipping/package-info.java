/** Copies run files to a fleet's store. */
@NullMarked
package deliberate.internal.journal.shipping;

import org.jspecify.annotations.NullMarked;
