/** The gate that every call and result passes. Start reading at {@link Steps}. */
@NullMarked
package deliberate.internal.gate;

import org.jspecify.annotations.NullMarked;
