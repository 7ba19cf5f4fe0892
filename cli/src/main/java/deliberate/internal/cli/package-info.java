/** The command line's entry point, and the list of its commands. */
@NullMarked
package deliberate.internal.cli;

import org.jspecify.annotations.NullMarked;
