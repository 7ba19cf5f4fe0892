/** The index of runs, by which lists, filters and searches avoid reading every run. */
@NullMarked
package deliberate.internal.index;

import org.jspecify.annotations.NullMarked;
