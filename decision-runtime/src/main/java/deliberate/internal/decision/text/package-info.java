/** Decisions as people type and read them, in the terminal and the console. */
@NullMarked
package deliberate.internal.decision.text;

import org.jspecify.annotations.NullMarked;
