/** Who the host says is asking. */
@NullMarked
package deliberate.internal.identity;

import org.jspecify.annotations.NullMarked;
