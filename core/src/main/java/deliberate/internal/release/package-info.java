/** Facts about this build. */
@NullMarked
package deliberate.internal.release;

import org.jspecify.annotations.NullMarked;
