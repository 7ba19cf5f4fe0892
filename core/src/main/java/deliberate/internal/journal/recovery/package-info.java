/** Finishes the run files of writers that died. */
@NullMarked
package deliberate.internal.journal.recovery;

import org.jspecify.annotations.NullMarked;
