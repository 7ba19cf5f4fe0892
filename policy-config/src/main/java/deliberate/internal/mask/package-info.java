/** Puts placeholders in the place of sensitive values, in prose and in JSON. */
@NullMarked
package deliberate.internal.mask;

import org.jspecify.annotations.NullMarked;
