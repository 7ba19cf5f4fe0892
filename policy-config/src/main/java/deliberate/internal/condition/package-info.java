/** The language of conditions: CEL, and a plain part of it that needs no library. */
@NullMarked
package deliberate.internal.condition;

import org.jspecify.annotations.NullMarked;
