/** Finds and replaces one value, in JSON and in the lines of a run. */
@NullMarked
package deliberate.internal.erasure;

import org.jspecify.annotations.NullMarked;
