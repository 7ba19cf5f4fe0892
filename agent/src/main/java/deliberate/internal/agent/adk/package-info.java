/** Where Google's Agent Development Kit is hooked. */
@NullMarked
package deliberate.internal.agent.adk;

import org.jspecify.annotations.NullMarked;
