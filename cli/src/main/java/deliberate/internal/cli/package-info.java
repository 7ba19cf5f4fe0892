/** The command line's frame: the table of commands, shared options and output. */
@NullMarked
package deliberate.internal.cli;

import org.jspecify.annotations.NullMarked;
