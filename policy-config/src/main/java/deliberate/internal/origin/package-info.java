/** Where a call's values came from: the user, or text that a tool returned. */
@NullMarked
package deliberate.internal.origin;

import org.jspecify.annotations.NullMarked;
