/** The only classes of ours, beside the API, that the host's class path holds. */
@NullMarked
package deliberate.internal.agent.launch;

import org.jspecify.annotations.NullMarked;
