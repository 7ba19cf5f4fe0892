/** Finds and counts runs for the console's first page. */
@NullMarked
package deliberate.internal.console.runs;

import org.jspecify.annotations.NullMarked;
