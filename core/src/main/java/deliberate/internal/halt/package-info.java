/** The halt switch, which stops every call on a store. */
@NullMarked
package deliberate.internal.halt;

import org.jspecify.annotations.NullMarked;
