/** Runs in memory, and what a thread is working in. */
@NullMarked
package deliberate.internal.run;

import org.jspecify.annotations.NullMarked;
