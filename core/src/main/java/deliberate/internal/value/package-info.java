/** The host's Java objects as JSON values. */
@NullMarked
package deliberate.internal.value;

import org.jspecify.annotations.NullMarked;
