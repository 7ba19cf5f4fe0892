/** Where Embabel is hooked. */
@NullMarked
package deliberate.internal.agent.embabel;

import org.jspecify.annotations.NullMarked;
