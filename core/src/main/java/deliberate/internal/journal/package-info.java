/** Run files: their lines, chain and seal, the intent log, and recovery. */
@NullMarked
package deliberate.internal.journal;

import org.jspecify.annotations.NullMarked;
