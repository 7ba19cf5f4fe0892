/** The commands that change the store as a whole. */
@NullMarked
package deliberate.internal.cli.store;

import org.jspecify.annotations.NullMarked;
