/** Lets any copy of the API, of this version or an older one, use the agent's engine. */
@NullMarked
package deliberate.internal.agent.link;

import org.jspecify.annotations.NullMarked;
