/** Finds card numbers, secrets and other sensitive values in text, by their shape. */
@NullMarked
package deliberate.internal.detect;

import org.jspecify.annotations.NullMarked;
