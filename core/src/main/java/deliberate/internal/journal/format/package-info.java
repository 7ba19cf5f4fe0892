/** What a line of a run file holds, and how it is written as JSON. */
@NullMarked
package deliberate.internal.journal.format;

import org.jspecify.annotations.NullMarked;
