/** Removing sealed runs, and the record that this leaves. */
@NullMarked
package deliberate.internal.prune;

import org.jspecify.annotations.NullMarked;
