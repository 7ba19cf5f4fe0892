/** Guards the methods that {@code methods:} names. */
@NullMarked
package deliberate.internal.agent.method;

import org.jspecify.annotations.NullMarked;
