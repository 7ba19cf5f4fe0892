/** The commands that start the console and admit its users. */
@NullMarked
package deliberate.internal.cli.console;

import org.jspecify.annotations.NullMarked;
