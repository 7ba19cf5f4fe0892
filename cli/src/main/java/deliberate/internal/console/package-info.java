/** The web console: its server, which lists the pages, and their layout. */
@NullMarked
package deliberate.internal.console;

import org.jspecify.annotations.NullMarked;
