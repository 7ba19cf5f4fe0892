/** Erases a value from sealed runs, and puts that on record. */
@NullMarked
package deliberate.internal.erase;

import org.jspecify.annotations.NullMarked;
