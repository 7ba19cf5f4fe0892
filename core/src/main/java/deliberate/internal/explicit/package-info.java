/** The explicit API and the decision runtime, translated to the gate. */
@NullMarked
package deliberate.internal.explicit;

import org.jspecify.annotations.NullMarked;
