/** Writes run files, and the intent log that makes them recoverable. */
@NullMarked
package deliberate.internal.journal;

import org.jspecify.annotations.NullMarked;
