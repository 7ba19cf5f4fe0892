/** Rules, and the pure function from a call and its past to a verdict. */
@NullMarked
package deliberate.internal.policy;

import org.jspecify.annotations.NullMarked;
