/** The {@code decision} commands. */
@NullMarked
package deliberate.internal.cli.decision;

import org.jspecify.annotations.NullMarked;
