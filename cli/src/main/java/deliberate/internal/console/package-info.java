/** The web console: its server, sign-in and pages. */
@NullMarked
package deliberate.internal.console;

import org.jspecify.annotations.NullMarked;
